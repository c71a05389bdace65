"""Adds games up. Entrants are known by their seeds."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple


class Score(NamedTuple):
    """A game that counts."""

    #: In the order of play.
    seeds: tuple[int, ...]
    points: tuple[int, ...]
    #: The seeds of those who forfeited.
    absent: tuple[int, ...] = ()

    @property
    def is_walkover(self) -> bool:
        return len(self.seeds) - len(self.absent) < 2


class Tally:
    """A forfeit is a win for whoever turned up, and a played game for neither.

    `rests` are those that score, as a Swiss has. Each is worth `max_points`, and is not a game.
    """

    def __init__(
        self, scores: Sequence[Score], *, max_points: int | None = None, rests: Iterable[int] = ()
    ) -> None:
        self._scores = scores
        self.points: defaultdict[int, int] = defaultdict(int)
        self.played: defaultdict[int, int] = defaultdict(int)
        self.wins: defaultdict[int, int] = defaultdict(int)
        for score in scores:
            best, was_played = max(score.points), not score.is_walkover
            has_winners = best == max_points or score.points.count(best) == 1
            for seed, points in zip(score.seeds, score.points, strict=True):
                self.points[seed] += points
                self.played[seed] += was_played and seed not in score.absent
                self.wins[seed] += has_winners and points == best
        for seed in rests:
            self.points[seed] += max_points or 0

    @property
    def has_forfeits(self) -> bool:
        return any(score.absent for score in self._scores)

    @cached_property
    def buchholz(self) -> defaultdict[int, int]:
        """The totals of the opponents."""
        sums: defaultdict[int, int] = defaultdict(int)
        for score in self._scores:
            whole_table = sum(map(self.points.__getitem__, score.seeds))
            for seed in score.seeds:
                sums[seed] += whole_table - self.points[seed]
        return sums

    @cached_property
    def sonneborn_berger(self) -> defaultdict[int, float]:
        """The totals of the opponents beaten, plus half the totals of those drawn with."""
        sums: defaultdict[int, float] = defaultdict(float)
        for score in self._scores:
            seats, best = list(zip(score.seeds, score.points, strict=True)), max(score.points)
            for seed, points in seats:
                for other, theirs in seats:
                    if points > theirs:
                        sums[seed] += self.points[other]
                    elif points == theirs == best and other != seed and not score.is_walkover:
                        sums[seed] += self.points[other] / 2
        return sums
