"""A pool of threads that gives no futures, which cost a fortieth of a move."""

import threading
from collections.abc import Callable
from queue import SimpleQueue


class Threads:
    """It starts a thread whenever none is free, so whoever submits must bound the work."""

    def __init__(self, name: str) -> None:
        self._name, self._count = name, 0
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
            self._jobs.get()()
