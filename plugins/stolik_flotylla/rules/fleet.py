"""Ships, and the ways in which five of them may lie."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import combinations
from random import Random
from typing import Self

from stolik import IllegalMove
from stolik import Phrase as _
from stolik.grid import Cell, Cells, Grid, cells_of
from stolik_flotylla.rules.refusals import Rule

GRID = Grid(10)


class ShipKind(StrEnum):
    CARRIER = "CARRIER"
    BATTLESHIP = "BATTLESHIP"
    FRIGATE = "FRIGATE"
    SUBMARINE = "SUBMARINE"
    CUTTER = "CUTTER"

    @property
    def label(self) -> str:
        return _SHIPS[self][0]

    @property
    def length(self) -> int:
        return _SHIPS[self][1]

    @property
    def points(self) -> int:
        return self.length


_SHIPS = {
    ShipKind.CARRIER: (_("carrier"), 5),
    ShipKind.BATTLESHIP: (_("battleship"), 4),
    ShipKind.FRIGATE: (_("frigate"), 3),
    ShipKind.SUBMARINE: (_("submarine"), 3),
    ShipKind.CUTTER: (_("cutter"), 2),
}


@dataclass(frozen=True, slots=True)
class Ship:
    kind: ShipKind
    cells: Cells

    @classmethod
    def between(cls, kind: ShipKind, one_end: Cell, other_end: Cell) -> Self:
        first, last = sorted((one_end, other_end))
        across = first // GRID.size == last // GRID.size
        if not across and (last - first) % GRID.size:
            raise IllegalMove(Rule.SHIP_NOT_STRAIGHT, ship=kind.label)
        line = range(first, last + 1, 1 if across else GRID.size)
        if len(line) != kind.length:
            raise IllegalMove(Rule.WRONG_SHIP_LENGTH, ship=kind.label, length=kind.length)
        return cls(kind, cells_of(line))

    @classmethod
    def at(cls, kind: ShipKind, first: Cell, *, down: bool) -> Self:
        """The ship whose top or left end is `first`."""
        row, column = divmod(first, GRID.size)
        if (row if down else column) + kind.length > GRID.size:
            raise IllegalMove(Rule.SHIP_OFF_BOARD, ship=kind.label, cell=GRID.names[first])
        return cls.between(kind, first, first + (kind.length - 1) * (GRID.size if down else 1))

    def __str__(self) -> str:
        first, *_middle, last = GRID.names_of(self.cells)
        return f"{first}-{last}"


#: One ship of each kind, in the order of `ShipKind`.
Fleet = tuple[Ship, ...]


@cache
def berths(kind: ShipKind) -> tuple[Ship, ...]:
    """Every way in which a ship can lie on an empty board."""
    size = GRID.size
    return tuple(
        Ship.at(kind, along * size + line if down else line * size + along, down=down)
        for down in (False, True)
        for line in range(size)
        for along in range(size - kind.length + 1)
    )


@cache
def _lines(kind: ShipKind) -> frozenset[Cells]:
    return frozenset(ship.cells for ship in berths(kind))


def check_fleet(fleet: Fleet, *, may_touch: bool) -> None:
    if [ship.kind for ship in fleet] != list(ShipKind):
        raise IllegalMove(Rule.FLEET_INCOMPLETE)
    for ship in fleet:
        if ship.cells.bit_count() != ship.kind.length:
            raise IllegalMove(Rule.WRONG_SHIP_LENGTH, ship=ship.kind.label, length=ship.kind.length)
        if ship.cells not in _lines(ship.kind):
            raise IllegalMove(Rule.SHIP_NOT_STRAIGHT, ship=ship.kind.label)
    pairs = list(combinations(fleet, 2))
    for other, ship in pairs:
        if ship.cells & other.cells:
            raise IllegalMove(Rule.SHIPS_OVERLAP, ship=ship.kind.label, other=other.kind.label)
    for other, ship in () if may_touch else pairs:
        if ship.cells & GRID.around(other.cells):
            raise IllegalMove(Rule.SHIPS_TOUCH, ship=ship.kind.label, other=other.kind.label)


def random_fleet(rng: Random, *, may_touch: bool = True) -> Fleet:
    """Every legal fleet is equally likely, which is why a clash redraws all five ships."""
    while True:
        fleet = tuple(rng.choice(berths(kind)) for kind in ShipKind)
        try:
            check_fleet(fleet, may_touch=may_touch)
        except IllegalMove:
            continue
        return fleet
