"""Flotylla: two hidden fleets, and shots in turn until one is sunk."""

from games.rules.flotylla.fleet import (
    GRID,
    Fleet,
    Ship,
    ShipKind,
    berths,
    check_fleet,
    random_fleet,
)
from games.rules.flotylla.game import Flotylla
from games.rules.flotylla.house_rules import FlotyllaRules, SunkReport
from games.rules.flotylla.moves import Fire, FlotyllaMove, PlaceFleet
from games.rules.flotylla.view import Board, FlotyllaView, Shot, ShotResult

__all__ = [
    "GRID",
    "Board",
    "Fire",
    "Fleet",
    "Flotylla",
    "FlotyllaMove",
    "FlotyllaRules",
    "FlotyllaView",
    "PlaceFleet",
    "Ship",
    "ShipKind",
    "Shot",
    "ShotResult",
    "SunkReport",
    "berths",
    "check_fleet",
    "random_fleet",
]
