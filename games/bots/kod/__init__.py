"""Kod's bots and review."""

from random import Random

import numpy as np

from games.bots import History, Level
from games.bots.kod.bitboards import Floats
from games.bots.kod.reviewing import review
from games.bots.kod.turn import Turn
from games.rules.kod import KodMove, KodView

__all__ = ["choose_move", "review"]

#: How often EASY plays any move at all.
SLIPS = 0.2


def choose_move(level: Level, view: KodView, history: History, rng: Random) -> KodMove:
    turn = Turn(view)
    if level is Level.EASY and rng.random() < SLIPS:
        return turn.moves.move(rng.randrange(len(turn.after)))
    if len(turn.wins):
        return turn.winning_move(rng.choice(turn.wins.tolist()))
    costs = turn.distance if level is Level.EASY else _careful(turn)
    return turn.moves.move(rng.choice(np.flatnonzero(costs == costs.min()).tolist()))


def _careful(turn: Turn) -> Floats:
    """Leave a win to as few cards as can be, and only then come closer to one's own."""
    costs: Floats = turn.leaves_win.sum(axis=0) * (turn.distance.max() + 1) + turn.distance
    return costs
