"""Connections find the PostgreSQL that takes writes, and leave one that does not."""

import os
import socket
from select import select

import pytest
from django.db import connection
from psycopg.conninfo import conninfo_to_dict

from foundation.postgresql import WatchfulConnection
from games.tasks import sweep_reviews
from tests.support.stack import free_port

pytestmark = pytest.mark.services


def test_a_worker_that_has_only_read_still_leaves_a_server_that_was_demoted(db):
    connection.ensure_connection()
    used = connection.connection
    sweep_reviews.apply()
    assert not used.closed
    used.execute("SET default_transaction_read_only = on")
    sweep_reviews.apply()
    connection.close()
    assert used.closed


def test_new_connections_do_not_wait_again_for_a_host_that_has_failed(db):
    real, failed = conninfo_to_dict(os.environ["DATABASE_URL"]), free_port()
    both = {"host": f"127.0.0.1,{real['host']}", "port": f"{failed},{real.get('port', 5432)}"}
    WatchfulConnection.connect(**real | both).close()
    with socket.create_server(("127.0.0.1", failed)) as silent:
        WatchfulConnection.connect(**real | both, connect_timeout=2).close()
        assert select([silent], [], [], 0)[0] == []
