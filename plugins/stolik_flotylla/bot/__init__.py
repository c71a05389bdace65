"""Flotylla's bots and review."""

from random import Random

from stolik import History, Level
from stolik_flotylla.bot.evidence import Evidence
from stolik_flotylla.bot.placing import place
from stolik_flotylla.bot.reviewing import review
from stolik_flotylla.bot.shooting import aim
from stolik_flotylla.rules import Fire, FlotyllaMove, FlotyllaView, PlaceFleet

__all__ = ["choose_move", "review"]


def choose_move(level: Level, view: FlotyllaView, history: History, rng: Random) -> FlotyllaMove:
    if view.seat is None or view.seat not in view.to_move:
        raise ValueError("A bot needs the view of a seat that is to move.")
    if not view.boards[view.seat].placed:
        return PlaceFleet(place(level, view.rules, rng))
    return Fire(aim(level, Evidence.seen_in(view), rng))
