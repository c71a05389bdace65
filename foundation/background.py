"""Declares Celery tasks, and sends them once the transaction has committed.

A task is only the quick way to get work done. It may be lost or delivered twice, so it is
idempotent, carries only ids, and has a periodic sweep that finds the same work in the database.
"""

from collections.abc import Callable
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING, Any, ParamSpec

from celery import shared_task
from django.db import transaction

from foundation import breaker

if TYPE_CHECKING:
    from celery import Task

P = ParamSpec("P")


class Queue(StrEnum):
    #: Clocks, sweeps and tournaments: short work that must be on time.
    REFEREE = "referee"
    #: Bots that a person is waiting for.
    BOTS = "bots"
    #: Matches between bots, reviews and cleaning up.
    BACKLOG = "backlog"
    #: Webhooks and email, which wait for other people's servers.
    OUTBOUND = "outbound"


#: The queue of each task, by its name.
ROUTES: dict[str, str] = {}
#: What the scheduler sends, in the form of Celery's `beat_schedule`.
SCHEDULE: dict[str, dict[str, Any]] = {}


def task(queue: Queue) -> Callable[[Callable[P, None]], "Task[P, None]"]:
    def declare(function: Callable[P, None]) -> "Task[P, None]":
        ROUTES[_name(function)] = queue.value
        return shared_task(function)

    return declare


def periodic(queue: Queue, *, seconds: float) -> Callable[[Callable[[], None]], "Task[[], None]"]:
    def declare(function: Callable[[], None]) -> "Task[[], None]":
        name = _name(function)
        # A run that has waited this long has been overtaken by later ones.
        options = {"expires": seconds + 5}
        SCHEDULE[name] = {"task": name, "schedule": seconds, "options": options}
        return task(queue)(function)

    return declare


def enqueue(job: "Task[..., None]", *args: str | int, queue: Queue | None = None) -> None:
    """Send a task after the commit. A broker that is down fails nothing."""
    options: dict[str, Any] = {"queue": queue.value} if queue else {}
    send = partial(job.apply_async, args, retry=False, **options)
    transaction.on_commit(lambda: breaker.attempt(send), robust=True)


def _name(function: Callable[..., None]) -> str:
    return f"{function.__module__}.{function.__name__}"
