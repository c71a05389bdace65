"""One turn as its player sees it: every legal move, and what each does at first sight."""

from functools import cached_property

import numpy as np

from games.bots.kod.bitboards import Flags, Floats, Indices
from games.bots.kod.goals import Goals
from games.bots.kod.positions import Moves, Positions
from games.rules.kod import Card, KodMove, KodView


class Turn:
    """Arrays have an entry for each legal move."""

    def __init__(self, view: KodView) -> None:
        card = None if view.seat is None else view.cards[view.seat]
        assert card is not None
        self.view = view
        self.now = Positions.of([(view.board, view.banned)])
        self.moves = Moves.legal_in(self.now)
        self.after = self.moves.made_in(self.now, view.rules)
        self.goals = Goals.of([card], view.rules)

    @cached_property
    def unseen(self) -> list[Card]:
        """The cards that an opponent may hold."""
        return [card for card in self.view.rules.deck.cards if card not in self.view.cards]

    @cached_property
    def rival_goals(self) -> Goals:
        return Goals.of(self.unseen, self.view.rules)

    @cached_property
    def wins(self) -> Indices:
        near = self.goals.within(1, self.now)
        return np.flatnonzero((near.standing(self.after) & ~near.standing(self.now)).any(axis=0))

    @cached_property
    def distance(self) -> Floats:
        """How far the player's nearest code is."""
        now = self.goals.distances(self.now)[:, 0]
        near = self.goals[now <= now.min() + 2]
        distance: Floats = near.distances(self.after).min(axis=0).astype(float)
        return distance

    @cached_property
    def leaves_win(self) -> Flags:
        """For each unseen card, whether it would win if the next player held it."""
        return self.rival_goals.within(2, self.now).can_win(self.after)

    def winning_move(self, index: int) -> KodMove:
        return self.moves.move(index, claim=self.view.rules.must_claim)
