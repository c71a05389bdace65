"""Keeps a web process's busy threads on one core, on Linux.

Only one thread can run Python at a time, and handing that turn to another core makes a move
costlier. The system picks the core anew every second, so that processes spread over the machine.
"""

import asyncio
import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from api import lanes

_FREE_SECONDS = 0.03
_KEPT_SECONDS = 1
#: A process that has worked less than this meanwhile is left alone.
_IDLE_SECONDS = 0.02


async def keep_together() -> None:
    if sys.platform != "linux":
        return
    allowed = os.sched_getaffinity(0)
    with suppress(OSError):  # some sandboxes forbid it, and then Stolik is only slower
        while len(allowed) > 1:
            before = time.process_time()
            await asyncio.sleep(_KEPT_SECONDS)
            is_idle = time.process_time() - before < _IDLE_SECONDS
            _confine(threading.enumerate(), allowed)
            if not is_idle:
                await asyncio.sleep(_FREE_SECONDS)
                movers = [t for t in threading.enumerate() if t.name.startswith(lanes.MOVES.name)]
                _confine([threading.current_thread(), *movers], {_present_core()})
                for thread in movers:  # one that wakes would only stop another, to wait for it
                    os.sched_setscheduler(thread.native_id or 0, os.SCHED_BATCH, os.sched_param(0))


def _confine(threads: list[threading.Thread], cores: set[int]) -> None:
    for thread in threads:
        if thread.native_id and sys.platform == "linux":
            with suppress(ProcessLookupError):  # it has just ended
                os.sched_setaffinity(thread.native_id, cores)


def _present_core() -> int:
    after_name = Path("/proc/thread-self/stat").read_text().rpartition(")")[2]
    return int(after_name.split()[36])  # `processor` in proc_pid_stat(5)
