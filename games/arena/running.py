"""Plays many games on many cores, with results that do not depend on how many."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from typing import Any, TypeVar

from games.bots.flotylla.explanations import explain
from games.bots.kod.beliefs import forget

Result = TypeVar("Result")


def dice(seed: int, game: int, purpose: str) -> Random:
    """A random source for one purpose, so that a bot's dice say nothing about the deal."""
    return Random(f"{seed} {game} {purpose}")


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_all(play: Callable[[int], Result], games: int, *, jobs: int) -> Iterator[Result]:
    """The result of each game, in order."""
    if min(jobs, games) == 1:
        yield from map(play, range(games))
        return
    with ProcessPoolExecutor(min(jobs, games), initializer=_learn, initargs=(play,)) as pool:
        yield from pool.map(_play, range(games), chunksize=1 + games // 1000)


# A contest may hold thousands of fleets, so each process gets it once, not with every game.
_contest: list[Callable[[int], object]] = []


def _learn(play: Callable[[int], object]) -> None:
    _contest.append(play)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play(game: int) -> Any:
    return _contest[-1](game)


@dataclass
class Stopwatch:
    """The CPU time that a bot's moves take, in seconds."""

    #: Wipe what the bot remembers of earlier moves, as if each went to another worker.
    cold: bool = False
    moves: int = field(default=0, init=False)
    total: float = field(default=0, init=False)
    longest: float = field(default=0, init=False)

    @contextmanager
    def timing(self) -> Iterator[None]:
        if self.cold:
            explain.cache_clear()
            forget()
        start = time.process_time()
        yield
        took = time.process_time() - start
        self.moves += 1
        self.total += took
        self.longest = max(self.longest, took)
