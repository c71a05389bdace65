"""Splits a large write into short transactions, as SQLite has one writer at a time."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet

from foundation.sqlite import after_other_writers

#: About as many rows as are written in 50 ms.
ROWS = 256


def repeat(step: Callable[[], object]) -> None:
    """Run `step`, each time in a transaction of its own, for as long as it returns true."""
    takes_turns = connection.vendor == "sqlite" and not connection.in_atomic_block
    while True:
        with after_other_writers() if takes_turns else nullcontext(), transaction.atomic():
            if not step():
                return


def delete(rows: QuerySet[Any]) -> None:
    def step() -> bool:
        ids = list(rows.order_by().values_list("pk", flat=True)[:ROWS])
        rows.filter(pk__in=ids).delete()
        return len(ids) == ROWS

    repeat(step)
