"""Kod's balls, and where they lie."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Self

from stolik import Phrase as _
from stolik.grid import Cell, Cells, Grid

GRID = Grid(7)
EMPTY = "."


class Color(StrEnum):
    """The value is the ball's letter in notation."""

    RED = "R"
    YELLOW = "Y"
    BLUE = "B"
    GREEN = "G"
    GREY = "W"
    BLACK = "K"

    @property
    def label(self) -> str:
        return _BALLS[self][0]

    @property
    def in_the_box(self) -> int:
        return _BALLS[self][1]


_BALLS = {
    Color.RED: (_("red"), 6),
    Color.YELLOW: (_("yellow"), 6),
    Color.BLUE: (_("blue"), 6),
    Color.GREEN: (_("green"), 6),
    Color.GREY: (_("grey"), 2),
    Color.BLACK: (_("black"), 1),
}

#: The colours that a code can be made of, and that a card can forbid.
CODE_COLORS = (Color.RED, Color.YELLOW, Color.BLUE, Color.GREEN)
SUPPLY_COLORS = (*CODE_COLORS, Color.GREY)


def in_order(colors: Iterable[Color]) -> list[Color]:
    return sorted(colors, key=list(Color).index)


@dataclass(frozen=True)
class Board:
    #: One letter or `.` for each cell, in reading order. The black ball starts on D4.
    marks: str = Color.BLACK.value.center(len(GRID.names), EMPTY)

    @cached_property
    def balls(self) -> dict[Color, Cells]:
        balls = dict.fromkeys(Color, 0)
        for cell, mark in enumerate(self.marks):
            if mark != EMPTY:
                balls[Color(mark)] |= 1 << cell
        return balls

    @cached_property
    def taken(self) -> Cells:
        return sum(self.balls.values())

    def at(self, cell: Cell) -> Color | None:
        mark = self.marks[cell]
        return None if mark == EMPTY else Color(mark)

    def supply(self, color: Color) -> int:
        return color.in_the_box - self.marks.count(color)

    def put(self, cell: Cell, color: Color | None) -> Self:
        return type(self)(self.marks[:cell] + (color or EMPTY) + self.marks[cell + 1 :])

    def reach(self, start: Cell) -> Cells:
        """The cells to which a ball can travel, side to side through empty ones."""
        reached = 1 << start
        while step := GRID.beside(reached) & ~self.taken:
            reached |= step
        return reached ^ 1 << start

    def rows(self) -> list[str]:
        return GRID.rows(self.marks)
