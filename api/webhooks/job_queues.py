"""Shares out a worker's threads, so that no one kind of slow job can take them all."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field

#: Of a worker's 16.
THREADS_FOR_A_QUEUE = 4


@dataclass
class _Queue:
    threads: int = 0
    #: A queue in which no job stands twice.
    waiting: dict[str, None] = field(default_factory=dict)


_queues: dict[str, _Queue] = {}
_lock = threading.Lock()


def run_queued(name: str, job: str, work: Callable[[str], bool]) -> None:
    """Queue a job, and help to clear that queue unless enough threads already do.

    `work(job)` returns True if the job should go to the back of the queue again.
    """
    with _lock:
        queue = _queues.setdefault(name, _Queue())
        queue.waiting[job] = None
        if queue.threads == THREADS_FOR_A_QUEUE:
            return
        queue.threads += 1
    try:
        while next_job := _take(queue):
            if work(next_job):
                with _lock:
                    queue.waiting[next_job] = None
    finally:
        with _lock:
            queue.threads -= 1
            if not queue.threads:
                del _queues[name]  # the sweep finds any job that came at the last moment


def _take(queue: _Queue) -> str | None:
    with _lock:
        job = next(iter(queue.waiting), None)
        if job:
            del queue.waiting[job]
        return job
