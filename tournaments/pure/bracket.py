"""A seeded knock-out: who meets whom, who goes through, and the places that follow."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from tournaments.pure.ranking import LAST_RESORTS, break_tie
from tournaments.pure.standings import (
    FINAL,
    PLAYOFF_STAGES,
    THIRD_PLACE,
    BracketTie,
    Gap,
    Place,
    Playoff,
    Side,
    Tie,
    TieBreak,
    round_of,
)
from tournaments.pure.state import State
from tournaments.pure.tally import Tally

_SEMI_FINALS = (2, 3)


def positions(entrants: int) -> list[int]:
    """The bracket's seeds from top to bottom. A seed beyond the entrants is a bye."""
    order = [1, 2]
    while len(order) < entrants:
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    return order


def own_games(ties: Sequence[BracketTie]) -> Tally:
    """Without their playoffs."""
    return Tally([score for tie in ties for games in tie.stages[:1] for score in games.scores])


class Bracket:
    """`line_up` has the top seed first. `table` is the regular games, if any came before."""

    def __init__(self, line_up: Sequence[Side], state: State, table: Tally | None = None) -> None:
        self.due: list[Tie] = []
        self._state, self._table = state, table
        self._drawn: dict[Tie, list[Playoff]] = defaultdict(list)
        for playoff in state.playoffs:
            self._drawn[playoff.tie].append(playoff)
        self._order = {side: index for index, side in enumerate(line_up)}
        self._ties: dict[int, BracketTie] = {}

        sides = [line_up[n - 1] if n <= len(line_up) else Gap.BYE for n in positions(len(line_up))]
        while len(sides) > 1:
            pairs = enumerate(zip(sides[::2], sides[1::2], strict=True), start=len(sides) // 2)
            sides = [self._add(slot, pair).winner for slot, pair in pairs]
        if len(line_up) > 2:
            upper, lower = (_beaten(self._ties[slot]) for slot in _SEMI_FINALS)
            self._add(THIRD_PLACE, (upper, lower))

    @property
    def ties(self) -> list[BracketTie]:
        return list(self._ties.values())

    @property
    def valid(self) -> list[Playoff]:
        return [stage for tie in self.ties for stage in tie.stages]

    @property
    def is_over(self) -> bool:
        return all(tie.is_decided for tie in self.ties)

    def rank(self, places: Sequence[Place]) -> list[Place]:
        """Its entrants come first. The others follow as they stood, and share what they shared."""
        last = {seed: tie for tie in self.ties for seed in tie.seeds}
        places = [replace(place, last_tie=last.get(place.seed)) for place in places]
        # If nobody came to the final, those who left both sides of a tie empty get no place.
        is_deserted = self._ties[FINAL].winner is Gap.BYE
        gone = {seed for seed, tie in last.items() if is_deserted and tie.winner is Gap.BYE}
        ranked = [place for place in places if place.rank and place.seed not in gone]
        ordered = list(_ranked(sorted(ranked, key=_level)))
        if self.is_over:
            ordered = self._with_one_winner(ordered)
        unranked = (place for place in places if not place.rank or place.seed in gone)
        return [*ordered, *(replace(place, rank=None) for place in unranked)]

    def _add(self, slot: int, sides: tuple[Side, Side]) -> BracketTie:
        tie = BracketTie(slot, sides)
        if len(tie.seeds) == 2:
            tie = self._played(tie)
        elif Gap.UNDECIDED not in sides:
            alone = (seed for seed in tie.seeds if slot != FINAL or self._may_win_unopposed(seed))
            tie = replace(tie, winner=next(alone, Gap.BYE))
        self._ties[slot] = tie
        return tie

    def _may_win_unopposed(self, seed: int) -> bool:
        """Not a leaver who got there on byes and forfeits alone."""
        return not self._state.by_seed[seed].has_left_knockout or bool(
            (self._table or own_games(self.ties)).played[seed]
        )

    def _played(self, tie: BracketTie) -> BracketTie:
        seeds = tuple(sorted(tie.seeds, key=self._order.__getitem__))
        before = _SEMI_FINALS if tie.slot == THIRD_PLACE else (2 * tie.slot, 2 * tie.slot + 1)
        earlier = [
            each for slot in before if slot in self._ties for each in self._ties[slot].stages
        ]
        for stage in range(PLAYOFF_STAGES + 1):
            drawn = self._drawn[due := Tie(stage, seeds, tie.slot)]
            games = next((each for each in drawn if each.can_follow([*earlier, *tie.stages])), None)
            if games is None:
                self.due.append(due)
                return tie
            tie = replace(tie, stages=[*tie.stages, games])
            if games.leavers:
                stayer: Side = next((s for s in seeds if s not in games.leavers), Gap.BYE)
                return replace(tie, winner=stayer, decided_by=TieBreak.WITHDRAWAL)
            if not games.is_over:
                return tie
            points = Tally(games.scores).points
            if points[seeds[0]] != points[seeds[1]]:
                winner = max(seeds, key=points.__getitem__)
                return replace(tie, winner=winner, decided_by=TieBreak.PLAYOFF if stage else None)
        # Games of later rounds are left out, or they could change who had gone through.
        so_far = [each for each in self.ties if round_of(each.slot) > round_of(tie.slot)]
        tally = self._table or own_games([*so_far, tie])
        (winner,), why = next(break_tie(seeds, LAST_RESORTS, tally, self._state.by_seed))
        return replace(tie, winner=winner, decided_by=why)

    def _with_one_winner(self, places: list[Place]) -> list[Place]:
        """First place can be shared only after leavers have emptied the rounds above."""
        top = [place for place in places if place.rank == 1]
        if len(top) < 2:
            return places
        winner = min(top, key=lambda place: self._state.by_seed[place.seed].lot)
        return [
            replace(winner, decided_by=TieBreak.LOTS),
            *(replace(place, rank=2) for place in top if place is not winner),
            *places[len(top) :],
        ]


def _beaten(tie: BracketTie) -> Side:
    if not tie.is_decided:
        return Gap.BYE if Gap.BYE in tie.sides else Gap.UNDECIDED
    return tie.losers[0] if len(tie.losers) == 1 else Gap.BYE


def _level(place: Place) -> tuple[bool, int]:
    """Lower is better. For a finalist it is the most who can end above them."""
    tie = place.last_tie
    if tie is None:
        return True, place.rank or 0
    has_lost = place.seed in tie.losers
    if tie.slot in (FINAL, THIRD_PLACE):
        return False, has_lost + (2 if tie.slot == THIRD_PLACE else 0)
    return False, max(4, round_of(tie.slot) // 2) if has_lost else 0


def _ranked(places: Sequence[Place]) -> Iterator[Place]:
    """A loser has their final rank at once, while more than that many are still in."""
    ahead = 0
    for (stayed_behind, most_ahead), same in groupby(places, _level):
        group = list(same)
        rank = 1 + (ahead if stayed_behind else min(ahead, most_ahead))
        yield from (replace(place, rank=rank) for place in group)
        ahead += len(group)
