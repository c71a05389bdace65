"""Stamps changes to inboxes so that a stream can resume from a moment, with no gap and no repeat.

A change is stamped before it commits, so on PostgreSQL a later stamp can be seen first. Writers
therefore share a lock, which a reader waits for. SQLite's writers take turns, and need none.
"""

import time
from collections.abc import Iterable
from datetime import datetime
from uuid import UUID

from django.db import connection
from django.utils import timezone

#: Players share this many advisory locks, so that a large tournament takes no more.
_LOCKS = 64
#: Sets them apart from any others in the database.
_LOCK_CLASS = 0x1B0
_RETRY_SECONDS = 0.005


def stamp(player_ids: Iterable[UUID]) -> datetime:
    """The time for a change to these inboxes. Needs a transaction."""
    _lock("pg_advisory_xact_lock_shared", player_ids)
    return timezone.now()


def settled(player_id: UUID) -> datetime:
    """A moment up to which this inbox can be read in the order of its stamps. Call it outside a
    transaction, so that the lock is let go at once."""
    now = timezone.now()
    while not _lock("pg_try_advisory_xact_lock", [player_id]):
        time.sleep(_RETRY_SECONDS)  # a reader that queued would hold up every later writer
    return now


def _lock(function: str, player_ids: Iterable[UUID]) -> bool:
    """False if a function that only tries was refused."""
    if connection.vendor != "postgresql":
        return True
    keys = sorted({id.int % _LOCKS for id in player_ids})
    with connection.cursor() as cursor:
        sql = f"SELECT {function}({_LOCK_CLASS}, key) FROM unnest(%s::int[]) AS key"
        cursor.execute(sql, [keys])
        return (False,) not in cursor.fetchall()
