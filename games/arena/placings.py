"""The kinds of fleet that a shooter is measured on."""

from collections.abc import Callable
from enum import StrEnum
from random import Random

from games.bots import Level
from games.bots.flotylla.berths import BORDER
from games.bots.flotylla.placing import place
from games.rules.flotylla import GRID, Fleet, FlotyllaRules, Ship, ShipKind, berths, random_fleet
from games.rules.grid import Cells, cells_of


class Placing(StrEnum):
    RANDOM = "RANDOM"
    HARD = "HARD"
    ALONG_EDGES = "ALONG_EDGES"
    TOUCHING_EDGES = "TOUCHING_EDGES"
    CLUMPED = "CLUMPED"
    CORNERED = "CORNERED"


_CORNER = cells_of(row * GRID.size + column for row in range(6) for column in range(6))

#: People's habits: whether they would lay a ship on some cells, given those already ruled out.
_HABITS: dict[Placing, Callable[[Cells, Cells], object]] = {
    Placing.ALONG_EDGES: lambda cells, taken: not cells & ~BORDER,
    Placing.TOUCHING_EDGES: lambda cells, taken: cells & BORDER,
    Placing.CLUMPED: lambda cells, taken: not taken or cells & GRID.beside(taken),
    Placing.CORNERED: lambda cells, taken: not cells & ~_CORNER,
}


def draw_fleet(placing: Placing, rules: FlotyllaRules, rng: Random) -> Fleet:
    if placing is Placing.RANDOM:
        return random_fleet(rng, may_touch=rules.ships_may_touch)
    if placing is Placing.HARD:
        return place(Level.HARD, rules, rng)
    while not (fleet := _by_habit(placing, rules, rng)):
        pass
    return fleet


def _by_habit(placing: Placing, rules: FlotyllaRules, rng: Random) -> Fleet | None:
    """Lay the ships one by one, longest first. That can leave no room for the last."""
    fleet: list[Ship] = []
    taken, likes = 0, _HABITS[placing]
    for kind in ShipKind:
        free = [ship for ship in berths(kind) if not ship.cells & taken]
        if not (liked := [ship for ship in free if likes(ship.cells, taken)]):
            return None
        fleet.append(ship := rng.choice(liked))
        taken |= ship.cells if rules.ships_may_touch else ship.cells | GRID.around(ship.cells)
    return tuple(fleet)
