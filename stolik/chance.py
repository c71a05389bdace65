"""The dice of a match, which follow from its secret seed, so that a replay throws the same."""

from hashlib import sha256
from random import Random
from typing import Any


class Chance(Random):
    """A `random.Random` whose bits anyone can work out once the seed is shown.

    Each request for up to 256 bits takes the leading ones of SHA-256("SEED EVENT N"), where N
    counts the requests from 0. Past throws thus say nothing of those to come.
    """

    def __init__(self, seed: str, event: int | str) -> None:
        self._prefix, self._requests = f"{seed} {event}", 0
        self.gauss_next = None

    def roll(self, sides: int = 6) -> int:
        """A die's face, from 1."""
        return self.randrange(sides) + 1

    def getrandbits(self, k: int, /) -> int:
        digests = b""
        while len(digests) * 8 < k:
            digests += sha256(f"{self._prefix} {self._requests}".encode()).digest()
            self._requests += 1
        return int.from_bytes(digests) >> len(digests) * 8 - k

    def random(self) -> float:
        return self.getrandbits(53) / (1 << 53)

    def seed(self, *args: Any, **kwargs: Any) -> None:
        raise TypeError("A match has one seed, which a game cannot change.")


def new_seed(rng: Random) -> str:
    return f"{rng.getrandbits(128):032x}"
