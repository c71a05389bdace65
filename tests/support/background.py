"""Stands in for workers and for the passing of time, so that a test decides when either acts."""

from datetime import timedelta
from functools import cache
from queue import Empty
from typing import NamedTuple

import pytest
from celery import current_app
from django.utils import timezone

from foundation.background import Queue


class SentTask(NamedTuple):
    queue: str
    name: str
    args: list

    def run(self):
        current_app.tasks[self.name](*self.args)


def take_tasks():
    """The tasks that have been sent, which are thereby lost unless the test runs them."""
    taken = []
    with current_app.connection_for_read() as broker:
        for queue in Queue:
            waiting = broker.SimpleQueue(current_app.amqp.queues[queue.value], no_ack=True)
            try:
                while message := waiting.get_nowait():
                    taken.append(SentTask(queue.value, message.headers["task"], message.payload[0]))
            except Empty:
                pass
    return taken


def run_tasks():
    """Run tasks, and those that they send, until there are none."""
    _load_tasks()
    while tasks := take_tasks():
        for task in tasks:
            task.run()


@cache
def _load_tasks():
    current_app.loader.import_default_modules()


class Clock:
    """The product's time. It stands almost still: each reading is a microsecond later."""

    def __init__(self):
        self._now = timezone.now()

    def now(self):
        self._now += timedelta(microseconds=1)
        return self._now

    def pass_unrecorded(self, seconds):
        """Let time pass, and leave the heartbeat to the product."""
        self._now += timedelta(seconds=seconds)

    def advance(self, seconds, *, outage=False):
        """Let time pass, with the service up unless `outage`. No sweep runs."""
        from games.models import Heartbeat

        before = self._now
        self._now += timedelta(seconds=seconds)
        served_at = before if outage else self._now
        Heartbeat.objects.update_or_create(
            pk=1, defaults={"web_at": self._now, "served_at": served_at}
        )


@pytest.fixture
def clock(db, monkeypatch):
    clock = Clock()
    monkeypatch.setattr(timezone, "now", clock.now)
    clock.advance(0)
    return clock
