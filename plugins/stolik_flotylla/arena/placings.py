"""The kinds of fleet that a shooter is measured on."""

from enum import StrEnum
from random import Random

from stolik import Level
from stolik.grid import Cells
from stolik_flotylla.bot.berths import BORDER
from stolik_flotylla.bot.placing import place
from stolik_flotylla.rules import GRID, Fleet, FlotyllaRules, Ship, ShipKind, berths, random_fleet


class Placing(StrEnum):
    RANDOM = "RANDOM"
    HARD = "HARD"
    ALONG_EDGES = "ALONG_EDGES"
    TOUCHING_EDGES = "TOUCHING_EDGES"
    CLUMPED = "CLUMPED"
    CORNERED = "CORNERED"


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
    taken = 0
    for kind in ShipKind:
        free = [ship for ship in berths(kind) if not ship.cells & taken]
        if not (liked := [ship for ship in free if _likes(placing, rules, ship.cells, taken)]):
            return None
        fleet.append(ship := rng.choice(liked))
        taken |= ship.cells if rules.ships_may_touch else ship.cells | GRID.around(ship.cells)
    return tuple(fleet)


def _likes(placing: Placing, rules: FlotyllaRules, cells: Cells, taken: Cells) -> bool:
    """Whether a person with this habit would lay a ship on these cells."""
    match placing:
        case Placing.ALONG_EDGES:
            return not cells & ~BORDER
        case Placing.TOUCHING_EDGES:
            return bool(cells & BORDER)
        case Placing.CLUMPED:
            return not taken or bool(cells & GRID.beside(taken))
    # Ships that may not touch cannot all fit into 6×6 cells.
    last_row, last_column = divmod(cells.bit_length() - 1, GRID.size)
    return max(last_row, last_column) < (6 if rules.ships_may_touch else 7)
