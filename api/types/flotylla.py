"""Flotylla, as clients send and see it."""

from enum import StrEnum
from typing import Any, Self

from strawberry import Private

from api.types.describe import enum, field, in_rest, input, output, resolver
from games.rules import flotylla
from games.rules.flotylla import GRID, ShipKind, ShotResult, SunkReport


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

_MAY_TOUCH = "If false, ships may not touch, even at corners."
_EXTRA_SHOT = "If true, a HIT or SUNK earns another shot."
_SUNK_REPORT = "How much SUNK tells."


@input
class FlotyllaRulesInput:
    """Flotylla's house rules. The defaults are the standard game."""

    ships_may_touch: bool = field(_MAY_TOUCH, default=True)
    extra_shot_on_hit: bool = field(_EXTRA_SHOT, default=False)
    sunk_report: SunkReport = field(_SUNK_REPORT, default=SunkReport.PLAIN)


@in_rest("__typename shipsMayTouch extraShotOnHit sunkReport")
@output
class FlotyllaRules:
    """Flotylla's house rules."""

    ships_may_touch: bool = field(_MAY_TOUCH)
    extra_shot_on_hit: bool = field(_EXTRA_SHOT)
    sunk_report: SunkReport = field(_SUNK_REPORT)

    @classmethod
    def of(cls, rules: flotylla.FlotyllaRules) -> Self:
        return cls(**vars(rules))


@input
class ShipInput:
    """Where one ship of a fleet lies."""

    kind: ShipKind = field("Which ship.")
    at: str = field("Its top or left end, such as B7.")
    direction: Direction = field("Which way it lies from there.")


def spell_fleet(ships: list[ShipInput]) -> str:
    laid = [
        flotylla.Ship.at(ship.kind, GRID.cell(ship.at), down=ship.direction is Direction.DOWN)
        for ship in sorted(ships, key=lambda ship: list(ShipKind).index(ship.kind))
    ]
    flotylla.check_fleet(tuple(laid), may_touch=True)  # notation cannot say that a kind is missing
    return str(flotylla.PlaceFleet(tuple(laid)))


@in_rest("cell result ship")
@output
class Shot:
    """A shot and its answer."""

    cell: str = field("Where it fell.")
    result: ShotResult = field("What it did.")
    ship: ShipKind | None = field("The ship it sank, only where the house rules name it.")

    @classmethod
    def of(cls, shot: flotylla.Shot) -> Self:
        return cls(cell=GRID.names[shot.cell], result=shot.result, ship=shot.ship)


@in_rest("kind cells sunk")
@output
class Ship:
    """A ship on a board."""

    kind: ShipKind = field("Which ship.")
    cells: list[str] = field("Its cells, from the top or left.")
    sunk: bool = field("Every cell has been hit.")


@in_rest("seat placed ships shots rows")
@output
class FlotyllaBoard:
    """One seat's waters."""

    seat: int = field("Whose fleet lies here.")
    placed: bool = field("The fleet has been placed.")
    board: Private[flotylla.Board]

    @resolver
    def ships(self) -> list[Ship]:
        """Only the ships this viewer may see."""
        return [
            Ship(kind=ship.kind, cells=GRID.names_of(ship.cells), sunk=self.board.is_sunk(ship))
            for ship in self.board.ships
        ]

    @resolver
    def shots(self) -> list[Shot]:
        """Shots fired at this board, oldest first."""
        return [Shot.of(shot) for shot in self.board.shots]

    @resolver
    def rows(self) -> list[str]:
        """Ten strings of ten: `.` nothing known, `o` a miss, `x` a hit, `#` an unhit cell of a
        ship that the viewer may see."""
        return self.board.rows()


@in_rest("__typename boards")
@output
class FlotyllaView:
    """What the viewer may know of a game of Flotylla."""

    boards: list[FlotyllaBoard] = field("One for each seat, in order.")

    @classmethod
    def of(cls, view: flotylla.FlotyllaView) -> Self:
        return cls(
            boards=[FlotyllaBoard(seat=b.seat, placed=b.placed, board=b) for b in view.boards]
        )


@in_rest("__typename number seat cell hitChance bestCell bestChance heat")
@output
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
