"""Flotylla's two moves and their notation."""

import re
from dataclasses import dataclass
from random import Random
from typing import Self

from stolik import IllegalMove, Move, UnreadableMove
from stolik import Phrase as _
from stolik.grid import CELL_PATTERN, Cell, tidy
from stolik_flotylla.rules.fleet import GRID, Fleet, Ship, ShipKind, random_fleet
from stolik_flotylla.rules.house_rules import FlotyllaRules
from stolik_flotylla.rules.refusals import Rule

_SHIP = f"({CELL_PATTERN})-({CELL_PATTERN})"


@dataclass(frozen=True, slots=True)
class PlaceFleet(Move):
    """With no fleet, it asks for a random one."""

    fleet: Fleet | None = None

    def __str__(self) -> str:
        return "fleet random" if self.fleet is None else " ".join(["fleet", *map(str, self.fleet)])

    def settled(self, rules: FlotyllaRules, rng: Random) -> Self:
        if self.fleet is not None:
            return self
        return type(self)(random_fleet(rng, may_touch=rules.ships_may_touch))


@dataclass(frozen=True, slots=True)
class Fire(Move):
    cell: Cell

    def __str__(self) -> str:
        return GRID.names[self.cell]


FlotyllaMove = PlaceFleet | Fire


def parse_move(text: str) -> FlotyllaMove:
    text = tidy(text)
    if re.fullmatch(CELL_PATTERN, text):
        return Fire(GRID.cell(text))
    if text == "FLEETRANDOM":
        return PlaceFleet()
    if not re.fullmatch(f"FLEET(?:{_SHIP})+", text):
        raise UnreadableMove(
            _(
                "That is not a Flotylla move. Write a shot as “B7”, and a fleet as “fleet random” "
                "or “fleet A1-A5 C1-C4 E1-E3 G1-G3 I1-I2”."
            )
        )
    ends = re.findall(_SHIP, text)
    if len(ends) != len(ShipKind):
        raise IllegalMove(Rule.FLEET_INCOMPLETE)
    return PlaceFleet(
        tuple(
            Ship.between(kind, GRID.cell(one), GRID.cell(other))
            for kind, (one, other) in zip(ShipKind, ends, strict=True)
        )
    )
