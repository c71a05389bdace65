"""Moves. A plain string will do for one, and so will any hashable value that `str()` spells."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple, Self

#: The seat and the notation of each move, oldest first.
History = Sequence[tuple[int, str]]


class Move(ABC):
    """A move that has parts. `str()` gives its canonical notation."""

    @abstractmethod
    def __str__(self) -> str: ...

    def settled(self, rules: Any, rng: Random) -> Self:
        """The move with whatever its player left to the server filled in, to be stored."""
        return self


class Played(NamedTuple):
    #: Counts from 1.
    number: int
    seat: int
    notation: str
