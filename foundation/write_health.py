"""Tracks, in this process, whether the database accepts writes.

A write that is refused turns it bad, and only a write that needs new room turns it good again:
on a full disk, a small change in place may still succeed while moves fail.
"""

import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import suppress

from django.conf import settings
from django.db import OperationalError, ProgrammingError, connection

#: The verdict stays bad this long after a refusal, which is long enough to count as an outage.
HOLD_SECONDS = 4
#: More than any one request writes.
ROOM_BYTES = 512 * 1024
_CHECK_EVERY_SECONDS = 10

#: Read-only, a full disk, and a failing one.
_SQLSTATES = ("25006", "53100", "58030")
_SQLITE_CODES = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)

_refused_at: float | None = None
_next_check = 0.0


class NoRoom(OperationalError):
    pass


def is_refused() -> bool:
    return _refused_at is not None


def was_just_refused() -> bool:
    refused_at = _refused_at
    return refused_at is not None and time.monotonic() - refused_at < HOLD_SECONDS


def note(error: BaseException) -> None:
    """Turn the verdict bad, if this error or one behind it is a refusal to write."""
    global _refused_at
    if any(map(_is_refusal, causes(error))):
        _refused_at = time.monotonic()


def causes(error: BaseException | None) -> Iterator[BaseException]:
    """The error itself, and those that led to it."""
    while error:
        yield error
        error = error.__cause__ or error.__context__


def _is_refusal(error: BaseException) -> bool:
    if isinstance(error, sqlite3.Error):
        return getattr(error, "sqlite_errorcode", 0) & 0xFF in _SQLITE_CODES
    return isinstance(error, NoRoom) or getattr(error, "sqlstate", None) in _SQLSTATES


def check_room() -> None:
    """Raise if a write that needs new room fails. It is cheap while the verdict is good."""
    global _refused_at, _next_check
    refused_at = _refused_at
    if connection.vendor == "sqlite":
        if shutil.disk_usage(settings.DATA_DIR).free < ROOM_BYTES:
            raise NoRoom("the data folder's disk is full")
        if refused_at is not None:
            _fill_in_sqlite()
    elif refused_at is not None or time.monotonic() >= _next_check:
        _fill_in_postgresql()
        _next_check = time.monotonic() + _CHECK_EVERY_SECONDS
    if _refused_at == refused_at:
        _refused_at = None


def _fill_in_sqlite() -> None:
    with connection.cursor() as cursor:
        cursor.execute("DROP TABLE IF EXISTS stolik_room")
        cursor.execute(f"CREATE TABLE IF NOT EXISTS stolik_room AS SELECT zeroblob({ROOM_BYTES})")
        cursor.execute("DROP TABLE IF EXISTS stolik_room")


def _fill_in_postgresql() -> None:
    """A temporary table takes its pages from the disk, and its rows stay out of the log."""
    # A role that may make no such table is judged by the heartbeat alone.
    with suppress(ProgrammingError), connection.cursor() as cursor:
        cursor.execute(
            "CREATE TEMPORARY TABLE stolik_room ON COMMIT DROP"
            f" AS SELECT repeat('x', 1000) FROM generate_series(1, {ROOM_BYTES // 1000})"
        )
