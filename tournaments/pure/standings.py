"""Ranks a field, and says which playoffs that needs. Entrants are known by their seeds."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from tournaments.pure.tally import Score, Tally

PLAYOFF_STAGES = 3


class TieBreak(StrEnum):
    PLAYOFF = "PLAYOFF"
    WITHDRAWAL = "WITHDRAWAL"
    WINS = "WINS"
    SONNEBORN_BERGER = "SONNEBORN_BERGER"
    LOTS = "LOTS"


@dataclass(frozen=True)
class Entry:
    seed: int
    #: The lower lot wins.
    lot: int
    has_left: bool = False
    #: False for one who left before their last regular game.
    is_ranked: bool = True


class Tie(NamedTuple):
    """A group that is level, and the stage at which it plays off."""

    stage: int
    seeds: tuple[int, ...]


@dataclass(frozen=True)
class Playoff:
    tie: Tie
    scores: Sequence[Score] = ()
    is_over: bool = False
    #: Those who left before it was over.
    leavers: Collection[int] = ()


@dataclass(frozen=True)
class Place:
    seed: int
    rank: int | None = None
    #: What parted them from the last of those they were level with.
    decided_by: TieBreak | None = None
    #: Their points in each playoff stage that they have finished.
    playoff_points: tuple[int, ...] = ()
    #: They share their rank, and a playoff is to part them.
    is_in_playoff: bool = False


class Ranking:
    """The standings that follow from these results."""

    def __init__(
        self,
        entries: Sequence[Entry],
        scores: Sequence[Score],
        *,
        regular_games_are_over: bool,
        playoffs: Sequence[Playoff] = (),
        playoff_places: int | None = None,
    ) -> None:
        self.tally = Tally(scores)
        #: Best first, and those without a rank last.
        self.places: list[Place] = []
        #: The playoffs that still stand. Any other is void.
        self.valid_playoffs: list[Tie] = []
        #: The playoffs that have yet to be drawn.
        self.due_playoffs: list[Tie] = []
        self._entries = {entry.seed: entry for entry in entries}
        self._playoffs = playoffs if regular_games_are_over else ()
        self._last_contested = (playoff_places or len(entries)) if regular_games_are_over else 0

        ranked = [Place(entry.seed) for entry in entries if entry.is_ranked]
        for group in _level_groups(ranked, lambda seed: self.tally.points[seed]):
            self._settle(group, stage=1)
        unranked = [Place(entry.seed) for entry in entries if not entry.is_ranked]
        for group in _level_groups(unranked, lambda seed: self.tally.points[seed]):
            self.places += group

    @property
    def is_final(self) -> bool:
        return self._last_contested > 0 and not any(place.is_in_playoff for place in self.places)

    @property
    def _next_rank_is_contested(self) -> bool:
        return len(self.places) < self._last_contested

    def _settle(self, group: list[Place], *, stage: int) -> None:
        """Give the next ranks to a group that is level."""
        if len(group) == 1:
            self._rank(group)
            return
        playoff = self._playoff_of(group, stage)
        stayers = [place for place in group if self._takes_part(place.seed, playoff)]
        leavers = [place for place in group if place not in stayers]
        if playoff:
            self.valid_playoffs.append(playoff.tie)
        if len(stayers) == 1:
            self._rank(stayers, TieBreak.WITHDRAWAL)
        elif stayers:
            self._play_off(stayers, stage, playoff)
        if len(leavers) == 1:
            self._rank(leavers, TieBreak.WITHDRAWAL)
        elif leavers:
            self._break_tie(leavers)

    def _play_off(self, group: list[Place], stage: int, playoff: Playoff | None) -> None:
        """A playoff that was drawn stands, even if its places are no longer contested."""
        if playoff is None and (stage > PLAYOFF_STAGES or not self._next_rank_is_contested):
            self._break_tie(group)
        elif playoff and playoff.is_over:
            points = Tally(playoff.scores).points
            group = [
                Place(p.seed, None, TieBreak.PLAYOFF, (*p.playoff_points, points[p.seed]))
                for p in group
            ]
            for still_level in _level_groups(group, lambda seed: points[seed]):
                self._settle(still_level, stage=stage + 1)
        else:
            if playoff is None:
                self.due_playoffs.append(Tie(stage, tuple(place.seed for place in group)))
            self._rank([replace(place, is_in_playoff=True) for place in group])

    def _break_tie(self, group: list[Place]) -> None:
        """Order a group without playing, if its places are contested at all."""
        if not self._next_rank_is_contested:
            self._rank(group)
            return
        tally = self.tally
        for same_wins in _level_groups(group, lambda seed: tally.wins[seed]):
            for level in _level_groups(same_wins, lambda seed: tally.sonneborn_berger.get(seed, 0)):
                decided_by = TieBreak.LOTS if len(level) > 1 else TieBreak.SONNEBORN_BERGER
                if len(same_wins) == 1:
                    decided_by = TieBreak.WINS
                for place in sorted(level, key=lambda place: self._entries[place.seed].lot):
                    self._rank([place], decided_by)

    def _rank(self, group: list[Place], decided_by: TieBreak | None = None) -> None:
        """Give one rank to all of a group. Nothing has decided a rank that is shared."""
        rank = len(self.places) + 1
        for place in group:
            why = (decided_by or place.decided_by) if len(group) == 1 else None
            self.places.append(replace(place, rank=rank, decided_by=why))

    def _playoff_of(self, group: list[Place], stage: int) -> Playoff | None:
        """The playoff that was drawn for this group. Leavers may be in it or not."""
        seeds = {place.seed for place in group}
        present = {seed for seed in seeds if not self._entries[seed].has_left}
        for playoff in self._playoffs:
            if playoff.tie.stage == stage and present <= set(playoff.tie.seeds) <= seeds:
                return playoff
        return None

    def _takes_part(self, seed: int, playoff: Playoff | None) -> bool:
        if playoff is None:
            return not self._entries[seed].has_left
        return seed in playoff.tie.seeds and seed not in playoff.leavers


def _level_groups(places: list[Place], value: Callable[[int], float]) -> Iterator[list[Place]]:
    """Highest value first, and each group in seed order."""
    ordered = sorted(places, key=lambda place: (-value(place.seed), place.seed))
    return (list(group) for _value, group in groupby(ordered, lambda place: value(place.seed)))
