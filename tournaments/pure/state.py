"""All that a format needs to know of a tournament. Entrants are known by their seeds."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tournaments.pure.plans import Plan
from tournaments.pure.standings import Entry, Playoff
from tournaments.pure.tally import Score


@dataclass(frozen=True, kw_only=True)
class State:
    plan: Plan
    #: By seed.
    entries: Sequence[Entry]
    #: The regular games that count, in the order of their rounds.
    scores: Sequence[Score] = ()
    #: Who rested, in each regular round that has been drawn.
    rests: Sequence[Sequence[int]] = ()
    regular_games_are_over: bool = False
    #: Knock-out ties too.
    playoffs: Sequence[Playoff] = ()
    #: The finalists as they were drawn, top seed first.
    line_up: Sequence[int] | None = None

    @cached_property
    def by_seed(self) -> dict[int, Entry]:
        return {entry.seed: entry for entry in self.entries}


class Attendance(NamedTuple):
    """A leaver's regular games."""

    played: int
    total: int
    #: None was still to be finished, or to be drawn, when they left.
    is_complete: bool
