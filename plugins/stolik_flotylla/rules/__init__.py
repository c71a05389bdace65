"""Flotylla: two hidden fleets, and shots in turn until one is sunk."""

from stolik_flotylla.rules.fleet import (
    GRID,
    Fleet,
    Ship,
    ShipKind,
    berths,
    check_fleet,
    random_fleet,
)
from stolik_flotylla.rules.game import Ending, Flotylla
from stolik_flotylla.rules.house_rules import FlotyllaRules, SunkReport
from stolik_flotylla.rules.moves import Fire, FlotyllaMove, PlaceFleet
from stolik_flotylla.rules.refusals import Rule
from stolik_flotylla.rules.view import Board, FlotyllaView, Shot, ShotResult

__all__ = [
    "GRID",
    "Board",
    "Ending",
    "Fire",
    "Fleet",
    "Flotylla",
    "FlotyllaMove",
    "FlotyllaRules",
    "FlotyllaView",
    "PlaceFleet",
    "Rule",
    "Ship",
    "ShipKind",
    "Shot",
    "ShotResult",
    "SunkReport",
    "berths",
    "check_fleet",
    "random_fleet",
]
