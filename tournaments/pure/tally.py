"""Adds games up. Entrants are known by their seeds."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple


class Score(NamedTuple):
    """A game that counts."""

    first: int
    second: int
    first_points: int
    second_points: int
    is_forfeit: bool = False


class Tally:
    """A forfeit is a win for whoever turned up, and a played game for neither."""

    def __init__(self, scores: Sequence[Score]) -> None:
        self._scores = scores
        self.points: Counter[int] = Counter()
        self.played: Counter[int] = Counter()
        self.wins: Counter[int] = Counter()
        for first, second, first_points, second_points, is_forfeit in scores:
            self.points[first] += first_points
            self.points[second] += second_points
            if not is_forfeit:
                self.played[first] += 1
                self.played[second] += 1
            if first_points != second_points:
                self.wins[first if first_points > second_points else second] += 1

    @property
    def has_forfeits(self) -> bool:
        return any(score.is_forfeit for score in self._scores)

    @cached_property
    def sonneborn_berger(self) -> dict[int, float]:
        """The totals of the opponents beaten, plus half the totals of those drawn with."""
        sums = dict.fromkeys(self.points, 0.0)
        for first, second, first_points, second_points, is_forfeit in self._scores:
            if first_points > second_points:
                sums[first] += self.points[second]
            elif first_points < second_points:
                sums[second] += self.points[first]
            elif not is_forfeit:
                sums[first] += self.points[second] / 2
                sums[second] += self.points[first] / 2
        return sums
