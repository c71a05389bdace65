"""How a game ends, for the table and for each seat."""

from dataclasses import dataclass
from enum import StrEnum

from stolik.phrases import Phrase as _


class EndReason(StrEnum):
    """The endings that any game can have. A game declares its own in `Game.endings`."""

    RESIGNATION = "RESIGNATION"
    TIMEOUT = "TIMEOUT"
    MOVE_LIMIT = "MOVE_LIMIT"
    AGREEMENT = "AGREEMENT"
    FORFEIT = "FORFEIT"
    ABORTED = "ABORTED"


COMMON_ENDINGS: dict[str, str] = {
    EndReason.RESIGNATION: _("resignation"),
    EndReason.TIMEOUT: _("out of time"),
    EndReason.MOVE_LIMIT: _("move limit"),
    EndReason.AGREEMENT: _("agreed draw"),
    EndReason.FORFEIT: _("forfeit"),
    EndReason.ABORTED: _("aborted"),
}

#: The ways in which a seat goes out between moves. Any other is part of a move.
LEAVING = (EndReason.RESIGNATION, EndReason.TIMEOUT, EndReason.FORFEIT)


class Result(StrEnum):
    WON = "WON"
    DRAWN = "DRAWN"
    LOST = "LOST"


@dataclass(frozen=True, slots=True)
class Outcome:
    """With no winners it is a draw among the seats still in, unless `all_lose`."""

    reason: str
    #: The winner, where there is exactly one. Give this or `winners`.
    winner: int | None = None
    winners: tuple[int, ...] = ()
    all_lose: bool = False

    def __post_init__(self) -> None:
        winners = tuple(sorted({*self.winners} if self.winner is None else {self.winner}))
        object.__setattr__(self, "winners", winners)
        object.__setattr__(self, "winner", winners[0] if len(winners) == 1 else None)


@dataclass(frozen=True, slots=True)
class Exit:
    """A seat went out when `after_move` moves had been played."""

    seat: int
    reason: str
    after_move: int
