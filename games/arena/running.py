"""Plays many games on many cores, with results that do not depend on how many."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import Any, TypeVar

Result = TypeVar("Result")


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_all(play: Callable[[int], Result], games: int, *, jobs: int) -> Iterator[Result]:
    """The result of each game, in order."""
    if min(jobs, games) == 1:
        yield from map(play, range(games))
        return
    with ProcessPoolExecutor(min(jobs, games), initializer=_start_worker, initargs=(play,)) as pool:
        yield from pool.map(_play, range(games), chunksize=1 + games // 1000)


# A contest may hold a large input, so each process gets it once, not with every game.
_contest: list[Callable[[int], object]] = []


def _start_worker(play: Callable[[int], object]) -> None:
    _contest.append(play)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play(game: int) -> Any:
    return _contest[-1](game)
