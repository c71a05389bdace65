"""The means that all contests share: dice, a stopwatch, options and input files."""

import codecs
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, Protocol

DEFAULT_GAMES = 200


class Contest(Protocol):
    @property
    def games(self) -> int: ...

    def play(self, number: int) -> Any:
        """One game's result, which has `as_json()`."""

    def summary(self, results: Sequence[Any]) -> dict[str, str]: ...


def dice(seed: int, game: int, purpose: str) -> Random:
    """A random source for one purpose, so that a bot's dice say nothing about the deal."""
    return Random(f"{seed} {game} {purpose}")


@dataclass
class Stopwatch:
    """The CPU time that a bot's moves take, in seconds."""

    moves: int = 0
    total: float = 0
    longest: float = 0

    @contextmanager
    def timing(self, forget: Callable[[], None] | None = None) -> Iterator[None]:
        """`forget` wipes what the bot remembers, as if each move went to another worker."""
        if forget:
            forget()
        start = time.process_time()
        yield
        took = time.process_time() - start
        self.moves += 1
        self.total += took
        self.longest = max(self.longest, took)


def one_of(choices: Iterable[str], default: str | None, meaning: str) -> dict[str, Any]:
    """Arguments for `add_argument`."""
    return {
        "type": str.upper,
        "choices": list(map(str, choices)),
        "default": default,
        "help": f"{meaning} (default: {default})" if default else meaning,
    }


def read_file(path: str) -> str:
    """`-` is standard input."""
    try:
        data = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
    except OSError as error:
        raise ValueError(f"Cannot read {path}: {error.strerror}.") from error
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    # A byte that is not text then fails as part of its line, which the error can name.
    return data.decode("utf-16" if is_utf16 else "utf-8-sig", errors="replace")
