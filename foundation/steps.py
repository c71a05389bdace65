"""Splits a large write into short transactions, as SQLite has one writer at a time."""

import fcntl
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.db.models import QuerySet

#: About as many rows as are written in 50 ms.
ROWS = 256


def repeat(step: Callable[[], object]) -> None:
    """Run `step`, each time in a transaction of its own, for as long as it returns true."""
    while True:
        with _turn() if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
            if not step():
                return


@contextmanager
def _turn() -> Iterator[None]:
    """One step at a time in the whole installation, with a pause after each.

    SQLite's writers do not queue. Each tries again, at most 25 ms later for its first 128 ms and
    at most 100 ms later after that, and must find the lock free.
    """
    if connection.in_atomic_block:  # the write lock is held all along
        yield
        return
    with open(settings.DATA_DIR / "steps.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        started = time.monotonic()
        yield
        time.sleep(0.03 if time.monotonic() - started < 0.12 else 0.11)


def delete(rows: QuerySet[Any]) -> None:
    def step() -> bool:
        ids = list(rows.order_by().values_list("pk", flat=True)[:ROWS])
        rows.filter(pk__in=ids).delete()
        return len(ids) == ROWS

    repeat(step)
