"""Flotylla's bots and review."""

from random import Random

from games.bots import History, Level
from games.bots.flotylla.evidence import Evidence
from games.bots.flotylla.placing import place
from games.bots.flotylla.reviewing import review
from games.bots.flotylla.shooting import aim
from games.rules.flotylla import Fire, FlotyllaMove, FlotyllaView, PlaceFleet

__all__ = ["choose_move", "review"]


def choose_move(level: Level, view: FlotyllaView, history: History, rng: Random) -> FlotyllaMove:
    if view.seat is None or view.seat not in view.to_move:
        raise ValueError("A bot needs the view of a seat that is to move.")
    if not view.boards[view.seat].placed:
        return PlaceFleet(place(level, view.rules, rng))
    return Fire(aim(level, Evidence.seen_in(view), rng))
