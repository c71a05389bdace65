"""Flotylla, as clients send and see it."""

from enum import StrEnum
from typing import Any, Self

from stolik import Played
from stolik.schema import ApiTypes, Setting, computed, enum, field, shape
from stolik_flotylla import rules as flotylla
from stolik_flotylla.rules import GRID, ShipKind, ShotResult, SunkReport


class Direction(StrEnum):
    ACROSS = "ACROSS"
    DOWN = "DOWN"


enum(Direction, "Which way a ship lies.", ACROSS="To the right.", DOWN="Downwards.")
enum(
    ShipKind,
    "The five ships of a fleet.",
    **{kind.name: f"{kind.length} cells and {kind.points} points." for kind in ShipKind},
)
enum(
    ShotResult,
    "The answer to a shot.",
    MISS="No ship is there.",
    HIT="A ship is hit and still afloat.",
    SUNK="A ship's last cell is hit.",
)
enum(
    SunkReport,
    "How much SUNK tells.",
    PLAIN="Only that a ship sank.",
    SHIP="Which ship it was.",
    CELLS="Which ship it was, and where it lay.",
)


@shape
class ShipInput:
    """Where one ship of a fleet lies."""

    kind: ShipKind = field("Which ship.")
    at: str = field("Its top or left end, such as B7.")
    direction: Direction = field("Which way it lies from there.")


def fleet(ships: list[ShipInput]) -> str:
    """Flotylla: all five ships."""
    laid = [
        flotylla.Ship.at(ship.kind, GRID.cell(ship.at), down=ship.direction is Direction.DOWN)
        for ship in sorted(ships, key=lambda ship: list(ShipKind).index(ship.kind))
    ]
    flotylla.check_fleet(tuple(laid), may_touch=True)  # notation cannot say that a kind is missing
    return str(flotylla.PlaceFleet(tuple(laid)))


def fire(cell: str) -> str:
    """Flotylla: the cell to fire at."""
    return GRID.names[GRID.cell(cell)]


@shape
class Shot:
    """A shot and its answer."""

    cell: str = field("Where it fell.")
    result: ShotResult = field("What it did.")
    ship: ShipKind | None = field("The ship it sank, only where the house rules name it.")

    @classmethod
    def of(cls, shot: flotylla.Shot) -> Self:
        return cls(cell=GRID.names[shot.cell], result=shot.result, ship=shot.ship)


@shape
class Ship:
    """A ship on a board."""

    kind: ShipKind = field("Which ship.")
    cells: list[str] = field("Its cells, from the top or left.")
    sunk: bool = field("Every cell has been hit.")


@shape
class FlotyllaBoard:
    """One seat's waters."""

    seat: int = field("Whose fleet lies here.")
    placed: bool = field("The fleet has been placed.")
    board: flotylla.Board

    @computed
    def ships(self) -> list[Ship]:
        """Only the ships this viewer may see."""
        return [
            Ship(kind=ship.kind, cells=GRID.names_of(ship.cells), sunk=self.board.is_sunk(ship))
            for ship in self.board.ships
        ]

    @computed
    def shots(self) -> list[Shot]:
        """Shots fired at this board, oldest first."""
        return [Shot.of(shot) for shot in self.board.shots]

    @computed
    def rows(self) -> list[str]:
        """Ten strings of ten: `.` nothing known, `o` a miss, `x` a hit, `#` an unhit cell of a
        ship that the viewer may see."""
        return self.board.rows()


@shape
class FlotyllaView:
    """What the viewer may know of a game of Flotylla."""

    boards: list[FlotyllaBoard] = field("One for each seat, in order.")

    @classmethod
    def of(cls, view: flotylla.FlotyllaView) -> Self:
        return cls(
            boards=[FlotyllaBoard(seat=b.seat, placed=b.placed, board=b) for b in view.boards]
        )


@shape
class ShotReview:
    """How good a shot was, given what its player knew."""

    number: int = field("The move's number.")
    seat: int = field("Who fired.")
    cell: str = field("Where they fired.")
    hit_chance: float = field("The chance, from 0 to 1, that a ship lay there.")
    best_cell: str = field("The cell that was most likely to hold a ship.")
    best_chance: float = field("That cell's chance.")
    heat: list[int] = field("Each cell's chance in per cent, in reading order from A1.")

    @classmethod
    def of(cls, entry: dict[str, Any]) -> Self:
        return cls(**entry)


@shape
class ShipClass:
    """A kind of ship."""

    kind: ShipKind = field("Which kind.")
    name: str = field("Its name, in the language of `Accept-Language`.")
    length: int = field("How many cells it covers.")
    points: int = field("What sinking it scores.")


def ship_classes(setting: Setting) -> list[ShipClass]:
    """Flotylla's fleet, in the order of notation."""
    return [
        ShipClass(kind=k, name=setting.translate(k.label), length=k.length, points=k.points)
        for k in ShipKind
    ]


def shot_of(view: flotylla.FlotyllaView, move: Played) -> Shot | None:
    """The answer, if the move was a shot."""
    shot = view.shot(move.seat, move.notation)
    return Shot.of(shot) if shot else None


TYPES = ApiTypes(
    view=FlotyllaView.of,
    review=ShotReview.of,
    move_inputs={"fleet": fleet, "shot": fire},
    move_fields={"shot": shot_of},
    info_fields={"ships": ship_classes},
    board_size=GRID.size,
)
