"""Lets the steps of a large write take turns with SQLite's other writers.

They do not queue: each sleeps and tries again, so one that begins anew at once would starve the
rest. So a writer holds a shared lock on a file while it waits, and a step waits for that to clear.
"""

import fcntl
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.conf import settings
from django.db.backends.signals import connection_created
from django.dispatch import receiver

#: After this long, a step joins the others.
_PATIENCE_SECONDS = 0.5
_WRITES = ("BEGIN", "INSERT", "UPDATE", "DELETE")


@receiver(connection_created)
def _watch(connection: Any, **_signal: Any) -> None:
    if connection.vendor == "sqlite" and _announcing not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _announcing)


def _announcing(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
    if rest[-1]["connection"].connection.in_transaction or not sql.startswith(_WRITES):
        return execute(sql, *rest)
    with _locked("writers", fcntl.LOCK_SH):
        return execute(sql, *rest)


@contextmanager
def after_other_writers() -> Iterator[None]:
    """Around a step's transaction. The whole installation takes one step at a time."""
    with _locked("steps", fcntl.LOCK_EX):
        until = time.monotonic() + _PATIENCE_SECONDS
        while _anyone_waiting() and time.monotonic() < until:
            time.sleep(0.005)
        yield


def _anyone_waiting() -> bool:
    with suppress(BlockingIOError), _locked("writers", fcntl.LOCK_EX | fcntl.LOCK_NB):
        return False
    return True


@contextmanager
def _locked(name: str, how: int) -> Iterator[None]:
    with open(settings.DATA_DIR / f"{name}.lock", "ab", buffering=0) as file:
        fcntl.flock(file, how)
        yield
