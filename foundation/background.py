"""Declares Celery tasks, and sends them once the transaction has committed.

A task may be lost or delivered twice. So it is idempotent, carries only ids, and has a sweep: a
periodic task that finds the same work in the database.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, ParamSpec, cast

from celery import current_app, shared_task
from django.db import transaction

from foundation import breaker

if TYPE_CHECKING:
    from celery import Task

P = ParamSpec("P")


class Queue(StrEnum):
    #: The heartbeat and the timeouts, which wait behind nothing else.
    CLOCKS = "clocks"
    #: Quick pairing, tournaments and the other sweeps.
    REFEREE = "referee"
    #: Bots that a person is waiting for.
    BOTS = "bots"
    #: Matches between bots, reviews and cleaning up.
    BACKLOG = "backlog"
    #: Webhooks, push and email, which wait for other people's servers.
    OUTBOUND = "outbound"


@dataclass(frozen=True)
class Periodic:
    """A task that the scheduler sends again and again."""

    queue: Queue
    seconds: float
    #: Whether it will have anything to do by a moment, if the database stays as it is. The
    #: default server then sends it only when it has.
    has_work: Callable[[datetime], bool] | None = None
    #: What the scheduler does in its place meanwhile. False if the task is needed after all.
    stand_in: Callable[[], bool] | None = None


#: The queue of each task, by its name.
ROUTES: dict[str, str] = {}
#: What the scheduler sends, by name.
SCHEDULE: dict[str, Periodic] = {}


def task(queue: Queue) -> Callable[[Callable[P, None]], "Task[P, None]"]:
    def declare(function: Callable[P, None]) -> "Task[P, None]":
        ROUTES[_name(function)] = queue.value
        return shared_task(function)

    return declare


def periodic(
    queue: Queue,
    *,
    seconds: float,
    has_work: Callable[[datetime], bool] | None = None,
    stand_in: Callable[[], bool] | None = None,
) -> Callable[[Callable[[], None]], "Task[[], None]"]:
    def declare(function: Callable[[], None]) -> "Task[[], None]":
        SCHEDULE[_name(function)] = Periodic(queue, seconds, has_work, stand_in)
        return task(queue)(function)

    return declare


def enqueue(job: "Task[..., None]", *args: str | int, queue: Queue | None = None) -> None:
    """Send a task after the commit. A broker that is down fails nothing."""
    options: dict[str, Any] = {"queue": queue.value} if queue else {}
    send = partial(job.apply_async, args, retry=False, **options)
    transaction.on_commit(lambda: breaker.attempt(send), robust=True)


class TaskHandle(Generic[P]):
    """Lets a service send a task that it cannot import, because the task imports the service.

    The service declares `REVIEW: TaskHandle[[str]] = TaskHandle()`, and the app's `tasks.py` puts
    `@REVIEW.bind` on the task. The app imports that module when it is ready.
    """

    _task: "Task[P, None]"

    def bind(self, job: "Task[P, None]") -> "Task[P, None]":
        self._task = job
        return job

    def enqueue(self, *args: P.args, **kwargs: P.kwargs) -> None:
        if kwargs:
            raise TypeError("A task takes positional arguments only.")
        enqueue(self._task, *cast("tuple[str | int, ...]", args))


def missing_from(queue: Queue, *, expected: int) -> int:
    """How many of the tasks that should be waiting are not. A sweep sends no more than that again,
    so a queue that is only slow does not grow. None are, as far as anyone knows, with no broker."""
    waiting = _ask_broker(lambda channel: channel.queue_declare(queue.value).message_count)
    return 0 if waiting is None else max(0, expected - waiting)


def empty(queue: Queue) -> None:
    _ask_broker(lambda channel: channel.queue_purge(queue.value))


def _ask_broker(question: Callable[[Any], int]) -> int | None:
    def ask() -> int:
        connections: Any = current_app.pool
        with connections.acquire(block=True) as connection:
            return question(connection.default_channel)

    return breaker.attempt(ask)


def _name(function: Callable[..., None]) -> str:
    return f"{function.__module__}.{function.__name__}"
