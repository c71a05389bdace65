"""A turn: every legal move, where it leads, and how it looks to a greedy or a careful player."""

from random import Random
from typing import Self

import numpy as np

from stolik_kod.bot.bitboards import Flags, Floats, Indices
from stolik_kod.bot.goals import Goals
from stolik_kod.bot.positions import Moves, Positions
from stolik_kod.rules import Board, KodMove, KodRules
from stolik_kod.rules.turns import Ban


class Turn:
    """It may be taken in many positions at once. Arrays have an entry for each move in each."""

    def __init__(self, before: Positions, rules: KodRules) -> None:
        self.rules = rules
        self.before = before
        self._moves = Moves.legal_in(before)
        self.origin = self._moves.origin
        self.after = self._moves.made_in(before, rules)

    @classmethod
    def on(cls, board: Board, banned: Ban, rules: KodRules) -> Self:
        return cls(Positions.of(board, banned), rules)

    def replies_to(self, moves: Indices) -> Self:
        return type(self)(self.after[moves], self.rules)

    def move(self, index: int) -> KodMove:
        return self._moves.move(index, claim=False)

    def winning_move(self, index: int) -> KodMove:
        return self._moves.move(index, claim=self.rules.must_claim)

    def wins(self, goals: Goals) -> Indices:
        """The moves that make a code."""
        near = goals.within(1, self.before)
        made = near.standing(self.after) & ~near.standing(self.before)[:, self.origin]
        return np.flatnonzero(made.any(axis=0))

    def leaves_win(self, goals: Goals) -> Flags:
        """For each card and each move, whether the card's holder could win straight after it."""
        return goals.within(2, self.before).can_win(self.after)

    def greedy_costs(self, goals: Goals) -> Floats:
        """The distance left to the nearest goal, plus a fraction: the more as near, the less."""
        distances = goals.nearest(self.before).distances(self.after)
        least = distances.min(axis=0)
        costs: Floats = least + 1 / (distances == least).sum(axis=0)
        return costs

    def cheapest(self, costs: Floats) -> Indices:
        """The moves that cost no more than any other in their position."""
        least = np.full(len(self.before), np.inf)
        np.minimum.at(least, self.origin, costs)
        return np.flatnonzero(costs == least[self.origin])

    def share(self, flags: Flags) -> Floats:
        """In each position, the share of its moves that are flagged."""
        return np.bincount(self.origin, flags) / np.bincount(self.origin)


def careful(greedy_costs: Floats, leaves_win: Flags) -> Floats:
    """Costs by which leaving a win to fewer cards comes first, and greed only then."""
    costs: Floats = leaves_win.sum(axis=0) * np.ceil(greedy_costs.max() + 1) + greedy_costs
    return costs


def shortlist(costs: Floats, count: int, *, jitter: float, rng: Random) -> Indices:
    """The cheapest few, after a random shake that keeps a game from going round in circles."""
    shake = np.array([rng.uniform(0, jitter) for _cost in range(len(costs))])
    return np.argsort(costs + shake, kind="stable")[:count]
