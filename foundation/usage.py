"""How much work has lately been done for someone."""

import math
import time

#: A second of work counts for a third as much this long after.
FADE_SECONDS = 10


class Usage:
    """Seconds of work that fade. Keeping one core busy settles at `FADE_SECONDS`."""

    __slots__ = ("_at", "_seconds")

    def __init__(self) -> None:
        self._seconds, self._at = 0.0, _now()

    @property
    def seconds(self) -> float:
        return self._seconds * math.exp((self._at - _now()) / FADE_SECONDS)

    def add(self, seconds: float) -> None:
        self._seconds, self._at = self.seconds + seconds, _now()

    def fades_to(self, seconds: float) -> float:
        """How long until no more than this is left."""
        return FADE_SECONDS * math.log(max(self.seconds / seconds, 1))


_now = time.monotonic
