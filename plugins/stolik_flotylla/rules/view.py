"""What one viewer knows of a game of Flotylla."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from stolik import View
from stolik.grid import Cell, Cells, cells_of, each
from stolik_flotylla.rules.fleet import GRID, Ship, ShipKind
from stolik_flotylla.rules.house_rules import FlotyllaRules
from stolik_flotylla.rules.moves import Fire, FlotyllaMove, PlaceFleet


class ShotResult(StrEnum):
    MISS = "MISS"
    HIT = "HIT"
    SUNK = "SUNK"


class Shot(NamedTuple):
    cell: Cell
    result: ShotResult
    #: Set only where the house rules name the sunk ship.
    ship: ShipKind | None = None


@dataclass(frozen=True, slots=True)
class Board:
    """One seat's waters: the ships there that the viewer may see, and the shots fired at it."""

    seat: int
    placed: bool
    ships: tuple[Ship, ...]
    shots: tuple[Shot, ...]

    @property
    def fired(self) -> Cells:
        return cells_of(shot.cell for shot in self.shots)

    def is_sunk(self, ship: Ship) -> bool:
        return not ship.cells & ~self.fired

    def rows(self) -> list[str]:
        """`.` nothing known, `o` a miss, `x` a hit, `#` a ship's cell that has not been hit."""
        marks = ["."] * len(GRID.names)
        for cell in each(sum(ship.cells for ship in self.ships)):
            marks[cell] = "#"
        miss = ShotResult.MISS
        for shot in self.shots:
            marks[shot.cell] = "o" if shot.result is miss else "x"
        return GRID.rows(marks)


@dataclass(frozen=True, kw_only=True)
class FlotyllaView(View):
    rules: FlotyllaRules
    seat: int | None
    to_move: tuple[int, ...]
    is_over: bool
    boards: tuple[Board, ...]

    def legal_moves(self) -> list[FlotyllaMove]:
        """Billions of fleets are legal, so `fleet random` stands for them all."""
        if self.seat is None or self.seat not in self.to_move:
            return []
        if not self.boards[self.seat].placed:
            return [PlaceFleet()]
        return [Fire(cell) for cell in each(GRID.all & ~self.boards[1 - self.seat].fired)]

    def drawing(self) -> list[list[str]]:
        return [board.rows() for board in self.boards]

    def notation(self, seat: int, notation: str) -> str:
        hidden = notation.startswith("fleet") and seat != self.seat and not self.is_over
        return "fleet" if hidden else notation

    def answer(self, seat: int, notation: str) -> str | None:
        shot = self.shot(seat, notation)
        return shot.result.value if shot else None

    def shot(self, seat: int, notation: str) -> Shot | None:
        """The shot that a move by `seat` was, if it was one."""
        if notation.startswith("fleet"):
            return None
        cell = GRID.cell(notation)
        return next(shot for shot in reversed(self.boards[1 - seat].shots) if shot.cell == cell)
