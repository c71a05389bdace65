"""How much time a seat has."""

from dataclasses import dataclass
from typing import Self

from django.utils.translation import gettext as _

from foundation.refusals import invalid

DAY = 24 * 3600
LONGEST = 30 * DAY
#: With no more than this on the clock, a player is expected to stay at the board.
LONGEST_LIVE = 3 * 3600


@dataclass(frozen=True, kw_only=True)
class Clock:
    """Either a time for each move, or a time for the whole game that each move adds to."""

    per_move_seconds: int | None = None
    initial_seconds: int | None = None
    increment_seconds: int | None = None

    @classmethod
    def standard(cls) -> Self:
        return cls(per_move_seconds=3 * DAY)

    def checked(self) -> Self:
        per_move, initial, increment = vars(self).values()
        if (per_move is None) == (initial is None) or (per_move is not None and increment):
            message = _("Give either perMoveSeconds, or initialSeconds with incrementSeconds.")
            raise invalid("clock", message)
        for name, seconds, least in (
            ("perMoveSeconds", per_move, 1),
            ("initialSeconds", initial, 1),
            ("incrementSeconds", increment, 0),
        ):
            if seconds is not None and not least <= seconds <= LONGEST:
                message = _("The clock's %(name)s must be from %(least)d to %(most)d.")
                raise invalid("clock", message % {"name": name, "least": least, "most": LONGEST})
        if per_move:
            return type(self)(per_move_seconds=per_move)
        return type(self)(initial_seconds=initial, increment_seconds=increment or 0)

    @property
    def at_start(self) -> float:
        return self.per_move_seconds or self.initial_seconds or 0

    @property
    def is_live(self) -> bool:
        return self.at_start <= LONGEST_LIVE

    def after_move(self, seconds_left: float) -> float:
        return self.per_move_seconds or seconds_left + (self.increment_seconds or 0)
