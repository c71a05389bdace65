"""A pool of threads that gives no futures, as a move would pay for them."""

import threading
from collections.abc import Callable
from queue import Empty, SimpleQueue

IDLE_SECONDS = 2


class Threads:
    """It starts a thread whenever none is free, so whoever submits must bound the work."""

    def __init__(self, name: str, *, when_idle: Callable[[], object]) -> None:
        self._name, self._when_idle, self._count = name, when_idle, 0
        self._jobs: SimpleQueue[Callable[[], object]] = SimpleQueue()

    def submit(self, job: Callable[[], object], *, running: int) -> None:
        """`running` counts this job too. A job must not raise."""
        self._jobs.put(job)
        if running > self._count:
            self._count += 1
            name = f"{self._name}-{self._count}"
            threading.Thread(target=self._work, name=name, daemon=True).start()

    def _work(self) -> None:
        while True:
            self._next_job()()

    def _next_job(self) -> Callable[[], object]:
        try:
            return self._jobs.get(timeout=IDLE_SECONDS)
        except Empty:
            self._when_idle()
        return self._jobs.get()
