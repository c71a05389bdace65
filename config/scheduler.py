"""Sends the periodic tasks. On the default server it sends only those that have work to do."""

import logging
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from celery import current_app
from django.conf import settings
from django.db import Error, connection
from django.utils import timezone

from foundation import background, breaker
from foundation.background import SCHEDULE, Periodic, Queue

TICK_SECONDS = 0.5
#: No periodic task joins a queue this long, as when its worker is away.
LONGEST_QUEUE = 1_000
#: Work that is due within this time is near, and its task is sent at its full rate.
NEAR = timedelta(seconds=60)

logger = logging.getLogger(__name__)


def run() -> None:
    scheduler = Scheduler()
    while True:
        time.sleep(TICK_SECONDS)
        scheduler.tick()


class Scheduler:
    def __init__(self) -> None:
        self._ticks = 0
        #: For each task with no work near: the database's version then, and when to look again.
        self._quiet: dict[str, tuple[int, datetime]] = {}

    def tick(self) -> None:
        self._ticks += 1
        due = {
            name: task
            for name, task in SCHEDULE.items()
            if self._ticks % round(task.seconds / TICK_SECONDS) == 0
        }
        for name in self._needed(due) if settings.HEARTBEAT_FILE else due:
            _send(name, due[name])

    def _needed(self, due: dict[str, Periodic]) -> list[str]:
        try:
            with connection.cursor() as cursor:  # it changes whenever anyone else commits
                (version,) = cursor.execute("PRAGMA data_version").fetchone()
            return [name for name, task in due.items() if not self._can_rest(name, task, version)]
        except Error as error:
            logger.warning("The scheduler cannot read the database: %s", error)
            connection.close()
            return list(due)

    def _can_rest(self, name: str, task: Periodic, version: int) -> bool:
        if task.has_work is None or not self._is_quiet(name, task.has_work, version):
            return False
        return task.stand_in is None or task.stand_in()

    def _is_quiet(self, name: str, has_work: Callable[[datetime], bool], version: int) -> bool:
        now = timezone.now()
        seen, until = self._quiet.get(name, (None, now))
        if seen == version and until - NEAR < now < until:
            return True
        if has_work(now + NEAR):
            return False
        self._quiet[name] = (version, now + NEAR / 2)
        return True


def _send(name: str, task: Periodic) -> None:
    if task.queue is Queue.CLOCKS:
        background.empty(task.queue)  # a fresh sweep does all that the stale ones would
    elif not background.missing_from(task.queue, expected=LONGEST_QUEUE):
        return
    # A run that has waited this long has been overtaken by later ones.
    send = partial(current_app.tasks[name].apply_async, expires=task.seconds + 5, retry=False)
    breaker.attempt(send)
