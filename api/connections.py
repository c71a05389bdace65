"""Looks after the database connection of each thread, and knows when the database is away.

Each thread keeps its connection for as long as it works, which is cheaper than the pool.
"""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections, reset_queries

from api.http_errors import DATABASE_AWAY, unavailable
from foundation import write_health

T = TypeVar("T")

#: After a failure to connect, requests are refused at once instead of queueing for their own,
#: until a probe succeeds. The heartbeat sends one more often than this.
REST_SECONDS = 5

_this_thread = threading.local()
_resting_until = 0.0
#: How often a connection has been found broken. The others of its time are then likely to be too.
_breaks = 0


def database_is_away() -> bool:
    return time.monotonic() < _resting_until


def probe(work: Callable[[], object]) -> None:
    """Run work even if the database is taken to be away, and take its success as the all clear."""
    global _resting_until, _breaks
    was_refused = write_health.is_refused()
    _breaks += was_refused  # a connection that was made read-only stays so
    _run(work)
    _resting_until = 0
    if was_refused and (pool := getattr(connections[DEFAULT_DB_ALIAS], "pool", None)):
        pool.drain()


def with_database(work: Callable[[], T]) -> T:
    """A database that is away is an UNAVAILABLE refusal."""
    if database_is_away():
        raise unavailable()
    return _run(work)


def release() -> None:
    """An idle thread's connection returns to the pool, which soon closes those it can spare."""
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor == "postgresql":
        with suppress(*DATABASE_AWAY):
            connection.close()


def _run(work: Callable[[], T]) -> T:
    connection = connections[DEFAULT_DB_ALIAS]
    if getattr(_this_thread, "breaks", _breaks) != _breaks:
        connection.close()
    _this_thread.breaks = _breaks
    try:
        return work()
    except DATABASE_AWAY as error:
        raise unavailable(error) from error
    finally:
        if connection.errors_occurred:
            _recover(connection)
        if settings.DEBUG:
            reset_queries()


def _recover(connection: Any) -> None:
    global _breaks, _resting_until
    connection.errors_occurred = False
    if connection.connection is None and write_health.was_just_refused():
        _breaks += 1  # it was hung up on for being read-only, and reading may go on
    elif connection.connection is None:
        _resting_until = time.monotonic() + REST_SECONDS
    elif not connection.is_usable():
        _breaks += 1
        connection.close()
        connection.pool.drain()
