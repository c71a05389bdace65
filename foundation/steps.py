"""Splits a large write into short transactions, as SQLite has one writer at a time."""

import time
from collections.abc import Callable
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet

#: About as many rows as are written in 50 ms.
ROWS = 400


def repeat(step: Callable[[], object]) -> None:
    """Run `step`, each time in a transaction of its own, for as long as it returns true."""
    while True:
        with transaction.atomic():
            started = time.monotonic()
            if not step():
                return
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            # Its writers do not queue. Each tries again and again, and must find the lock free.
            time.sleep(max(0.03, time.monotonic() - started))


def delete(rows: QuerySet[Any]) -> None:
    def step() -> bool:
        ids = list(rows.order_by().values_list("pk", flat=True)[:ROWS])
        rows.filter(pk__in=ids).delete()
        return len(ids) == ROWS

    repeat(step)
