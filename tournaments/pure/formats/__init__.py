"""A format is a module that answers three questions about a tournament."""

from typing import Protocol

from tournaments.pure import plans
from tournaments.pure.formats import knockout, round_robin, swiss
from tournaments.pure.schedule import ScheduledRound
from tournaments.pure.standings import Ranking
from tournaments.pure.state import Attendance, State


class Format(Protocol):
    def next_rounds(self, state: State) -> list[ScheduledRound[int]]:
        """The regular rounds to draw, now that those before are complete."""

    def rank(self, state: State) -> Ranking:
        """How it stands, with the playoffs and knock-out ties that are due."""

    def withdrawal(self, attendance: Attendance) -> str:
        """What becomes of a leaver's games and rank: a value of `models.Withdrawal`."""


FORMATS: dict[str, Format] = {
    plans.ROUND_ROBIN: round_robin,
    plans.SWISS: swiss,
    plans.KNOCKOUT: knockout,
}
