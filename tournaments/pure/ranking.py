"""Ranks one table by points, and says which playoffs that needs."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from tournaments.pure.standings import (
    PLAYOFF_STAGES,
    Entry,
    Place,
    Playoff,
    Ranking,
    Tie,
    TieBreak,
)
from tournaments.pure.tally import Tally

#: Where Buchholz counts, it chooses who plays off from a larger tie.
LARGEST_PLAYOFF = 4
#: What decides after the last playoff stage.
LAST_RESORTS = (TieBreak.WINS, TieBreak.SONNEBORN_BERGER, TieBreak.LOTS)


@dataclass(frozen=True, kw_only=True)
class TieRules:
    #: Ties that reach into this many top places are played off.
    playoff_places: int
    #: So is a tie that decides who is among this many. One within them is ordered without play.
    finalists: int = 0
    uses_buchholz: bool = False
    #: False in a game that two cannot play.
    can_play_off: bool = True


def rank_table(
    entries: Sequence[Entry], tally: Tally, rules: TieRules | None, playoffs: Sequence[Playoff] = ()
) -> Ranking:
    """`rules` is None until the regular games are over. The first playoff that fits counts."""
    ranker = _Ranker(entries, tally, rules or TieRules(playoff_places=0), playoffs if rules else ())
    places = ranker.places
    is_final = rules is not None and not any(place.is_in_playoff for place in places)
    return Ranking(tally, places, ranker.valid, ranker.due, is_final)


def break_tie(
    seeds: Sequence[int], by: Sequence[TieBreak], tally: Tally, entries: Mapping[int, Entry]
) -> Iterator[tuple[list[int], TieBreak]]:
    """Those who are still level, best first, with the last tie-break that it took to part them."""
    values: dict[TieBreak, Callable[[int], float]] = {
        TieBreak.BUCHHOLZ: lambda seed: tally.buchholz[seed],
        TieBreak.WINS: lambda seed: tally.wins[seed],
        TieBreak.SONNEBORN_BERGER: lambda seed: tally.sonneborn_berger[seed],
        TieBreak.LOTS: lambda seed: -entries[seed].lot,
    }
    value = values[by[0]]
    for _value, same in groupby(sorted(seeds, key=lambda seed: (-value(seed), seed)), value):
        level = list(same)
        if len(level) > 1 and by[1:]:
            yield from break_tie(level, by[1:], tally, entries)
        else:
            yield level, by[0]


class _Ranker:
    def __init__(
        self, entries: Sequence[Entry], tally: Tally, rules: TieRules, playoffs: Sequence[Playoff]
    ) -> None:
        self.places: list[Place] = []
        self.valid: list[Playoff] = []
        self.due: list[Tie] = []
        self._entries = {entry.seed: entry for entry in entries}
        self._tally, self._rules = tally, rules
        self._playoffs = [playoff for playoff in playoffs if not playoff.tie.slot]
        self._buchholz = (TieBreak.BUCHHOLZ,) if rules.uses_buchholz else ()
        #: How many more go on to the finals.
        self._room = rules.finalists

        ranked = [Place(entry.seed) for entry in entries if entry.is_ranked]
        for group in _level_groups(ranked, tally.points):
            self._settle(group, stage=1)
        unranked = [Place(entry.seed) for entry in entries if not entry.is_ranked]
        for group in _level_groups(unranked, tally.points):
            self.places += group

    @property
    def _next_rank_matters(self) -> bool:
        return self._room > 0 or len(self.places) < self._rules.playoff_places

    def _must_play_off(self, level: int) -> bool:
        all_go_on = level <= self._room
        return self._rules.can_play_off and self._next_rank_matters and not all_go_on

    def _settle(self, group: list[Place], *, stage: int) -> None:
        """Give the next ranks to a group that is level."""
        while stage == 1 and self._rules.uses_buchholz and (rest := self._settle_the_best(group)):
            group = rest
        if len(group) == 1:
            self._rank(group)
            return
        playoff = self._playoff_of(group, stage)
        stayers = [place for place in group if self._takes_part(place.seed, playoff)]
        leavers = [place for place in group if not self._takes_part(place.seed, playoff)]
        if playoff:
            self.valid.append(playoff)
        if len(stayers) == 1:
            self._rank(stayers, TieBreak.WITHDRAWAL)
        elif stayers:
            self._play_off(stayers, stage, playoff)
        if len(leavers) == 1:
            self._rank(leavers, TieBreak.WITHDRAWAL)
        elif leavers:
            self._order(leavers, self._buchholz)

    def _settle_the_best(self, group: list[Place]) -> list[Place]:
        """If too many are level to play off, rank the best of them and return the rest."""
        level = {place.seed for place in group}
        present = {seed for seed in level if not self._entries[seed].has_left}
        # One who left a playoff still counts, or their leaving would change who is in it.
        drawn = (set(each.tie.seeds) for each in self._playoffs if each.tie.stage == 1)
        fitting = (s for s in drawn if s <= level and s == self._split(present | s)[1])
        seeds = present | next(fitting, set())
        above, playing, below = self._split(seeds)
        if not playing:
            return []
        for place in above:
            self._rank([place])
        self._settle([Place(seed) for seed in sorted(playing)], stage=1)
        left = [place for place in group if place.seed not in seeds]
        return sorted([*below, *left], key=lambda place: place.seed)

    def _split(self, seeds: set[int]) -> tuple[list[Place], set[int], list[Place]]:
        """Those above the four who play off, the four, and those below."""
        if len(seeds) <= LARGEST_PLAYOFF or not self._must_play_off(len(seeds)):
            return [], set(), []
        order = break_tie([*seeds], (*self._buchholz, *LAST_RESORTS), self._tally, self._entries)
        places = [Place(seed, decided_by=why) for level, why in order for seed in level]
        # With room for four or more, the best go on at once, and four play for the last three.
        start = max(0, self._room - (LARGEST_PLAYOFF - 1))
        end = start + LARGEST_PLAYOFF
        return places[:start], {place.seed for place in places[start:end]}, places[end:]

    def _play_off(self, group: list[Place], stage: int, playoff: Playoff | None) -> None:
        """A playoff that was drawn stands, even if its places no longer matter."""
        if playoff is None and not self._must_play_off(len(group)):
            self._order(group, self._buchholz)
        elif stage > PLAYOFF_STAGES:
            self._order(group, ())
        elif playoff and playoff.is_over:
            points = Tally(playoff.scores).points
            group = [
                Place(p.seed, None, TieBreak.PLAYOFF, (*p.playoff_points, points[p.seed]))
                for p in group
            ]
            for still_level in _level_groups(group, points):
                self._settle(still_level, stage=stage + 1)
        else:
            if playoff is None:
                self.due.append(Tie(stage, tuple(place.seed for place in group)))
            self._rank([replace(place, is_in_playoff=True) for place in group])

    def _order(self, group: list[Place], first_by: Sequence[TieBreak]) -> None:
        """Order a group without playing. Where the places do not matter, they can be shared."""
        by = (*first_by, *(LAST_RESORTS if self._next_rank_matters else ()))
        if not by:
            self._rank(group)
            return
        places = {place.seed: place for place in group}
        for level, why in break_tie(list(places), by, self._tally, self._entries):
            is_shared = len(level) > 1
            self._rank(
                [replace(places[seed], is_level_on_buchholz=is_shared) for seed in level], why
            )

    def _rank(self, group: list[Place], decided_by: TieBreak | None = None) -> None:
        """Give one rank to all of a group. Nothing has decided a rank that is shared."""
        rank = len(self.places) + 1
        for place in group:
            why = (decided_by or place.decided_by) if len(group) == 1 else None
            self.places.append(replace(place, rank=rank, decided_by=why))
            self._room -= not self._entries[place.seed].has_left

    def _playoff_of(self, group: list[Place], stage: int) -> Playoff | None:
        """The playoff that was drawn for this group. Leavers may be in it or not."""
        seeds = {place.seed for place in group}
        present = {seed for seed in seeds if not self._entries[seed].has_left}
        for playoff in self._playoffs:
            if playoff.tie.stage == stage and present <= set(playoff.tie.seeds) <= seeds:
                earlier = (each for each in self.valid if seeds.intersection(each.tie.seeds))
                if playoff.can_follow(earlier):
                    return playoff
        return None

    def _takes_part(self, seed: int, playoff: Playoff | None) -> bool:
        if playoff is None:
            return not self._entries[seed].has_left
        return seed in playoff.tie.seeds and seed not in playoff.leavers


def _level_groups(places: list[Place], points: Mapping[int, int]) -> Iterator[list[Place]]:
    """Most points first, and each group in seed order."""
    ordered = sorted(places, key=lambda place: (-points[place.seed], place.seed))
    return (list(group) for _points, group in groupby(ordered, lambda place: points[place.seed]))
