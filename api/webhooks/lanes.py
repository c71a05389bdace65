"""Shares out a worker's threads, so that no one kind of slow job can take them all."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field

#: Of a worker's 16.
THREADS_IN_A_LANE = 4


@dataclass
class _Lane:
    threads: int = 0
    #: A queue in which no job stands twice.
    waiting: dict[str, None] = field(default_factory=dict)


_lanes: dict[str, _Lane] = {}
_lock = threading.Lock()


def run_in_lane(name: str, job: str, work: Callable[[str], bool]) -> None:
    """Queue a job, and help to clear that queue unless enough threads already do.

    `work(job)` returns True if the job should go to the back of the queue again.
    """
    with _lock:
        lane = _lanes.setdefault(name, _Lane())
        lane.waiting[job] = None
        if lane.threads == THREADS_IN_A_LANE:
            return
        lane.threads += 1
    try:
        while next_job := _take(lane):
            if work(next_job):
                with _lock:
                    lane.waiting[next_job] = None
    finally:
        with _lock:
            lane.threads -= 1
            if not lane.threads:
                del _lanes[name]  # the sweep finds any job that came at the last moment


def _take(lane: _Lane) -> str | None:
    with _lock:
        job = next(iter(lane.waiting), None)
        if job:
            del lane.waiting[job]
        return job
