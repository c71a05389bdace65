"""A large write lets SQLite's other writers in between its steps."""

import threading

import pytest
from django.db import connection

from foundation import sqlite, steps
from players.models import Player
from tests.support.client import eventually

pytestmark = pytest.mark.pure  # it is about the default server


def test_a_writer_that_waits_goes_before_the_next_step(db, monkeypatch):
    if connection.vendor != "sqlite":
        pytest.skip("only SQLite has one writer at a time")
    monkeypatch.setattr(sqlite, "_PATIENCE_SECONDS", 60)
    seen = []

    def write():
        Player.objects.create(name="Ala", is_guest=True)
        connection.close()

    def step():
        seen.append(Player.objects.count())
        if len(seen) == 1:
            threading.Thread(target=write).start()
            eventually(sqlite._anyone_waiting)
        return len(seen) < 2

    steps.repeat(step)
    assert seen == [0, 1]
