"""Kod's four moves and their notation."""

import re
from dataclasses import dataclass

from stolik import Move, UnreadableMove
from stolik import Phrase as _
from stolik.grid import CELL_PATTERN, Cell, tidy
from stolik_kod.rules.board import GRID, Color

_CELL = f"({CELL_PATTERN})"
_COLOR = f"([{''.join(Color)}])"


@dataclass(frozen=True, slots=True)
class Place(Move):
    color: Color
    cell: Cell
    claim: bool = False

    def __str__(self) -> str:
        return f"{self.color}@{GRID.names[self.cell]}{'!' * self.claim}"


@dataclass(frozen=True, slots=True)
class Slide(Move):
    start: Cell
    end: Cell
    claim: bool = False

    def __str__(self) -> str:
        return f"{GRID.names[self.start]}-{GRID.names[self.end]}{'!' * self.claim}"


@dataclass(frozen=True, slots=True)
class Swap(Move):
    cell: Cell
    color: Color
    claim: bool = False

    def __str__(self) -> str:
        return f"{GRID.names[self.cell]}={self.color}{'!' * self.claim}"


@dataclass(frozen=True, slots=True)
class Pass(Move):
    claim: bool = False

    def __str__(self) -> str:
        return f"pass{'!' * self.claim}"


KodMove = Place | Slide | Swap | Pass


def parse_move(text: str) -> KodMove:
    text = tidy(text)
    claim = text.endswith("!")
    text = text.removesuffix("!")
    if found := re.fullmatch(f"{_COLOR}@{_CELL}", text):
        return Place(Color(found[1]), GRID.cell(found[2]), claim)
    if found := re.fullmatch(f"{_CELL}-{_CELL}", text):
        return Slide(GRID.cell(found[1]), GRID.cell(found[2]), claim)
    if found := re.fullmatch(f"{_CELL}={_COLOR}", text):
        return Swap(GRID.cell(found[1]), Color(found[2]), claim)
    if text == "PASS":
        return Pass(claim)
    raise UnreadableMove(
        _(
            "That is not a Kod move. Write “R@D5” to place, “D4-F5” to slide, “D5=G” to swap, "
            "or “pass”. The colours are R, Y, B, G and W."
        )
    )
