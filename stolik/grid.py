"""Square boards. A cell is its index in reading order, and a set of cells is a bitboard."""

import re
from collections.abc import Iterable, Iterator
from string import ascii_uppercase

from stolik.errors import IllegalMove, Rule, UnreadableMove
from stolik.phrases import Phrase as _

Cell = int
Cells = int

CELL_PATTERN = r"[A-Z][0-9]{1,3}"


def tidy(text: str) -> str:
    """Notation ignores letter case and stray spaces."""
    return "".join(text.split()).upper()


def cells_of(cells: Iterable[Cell]) -> Cells:
    return sum(1 << cell for cell in set(cells))


def each(cells: Cells) -> Iterator[Cell]:
    """The cells of a bitboard, in reading order."""
    while cells:
        lowest = cells & -cells
        yield lowest.bit_length() - 1
        cells ^= lowest


class Grid:
    def __init__(self, size: int) -> None:
        self.size = size
        self.names = tuple(f"{row}{n + 1}" for row in ascii_uppercase[:size] for n in range(size))
        self._cells = {name: cell for cell, name in enumerate(self.names)}
        self.all: Cells = (1 << size * size) - 1
        first_column = cells_of(range(0, size * size, size))
        self._has_left = self.all & ~first_column
        self._has_right = self.all & ~(first_column << size - 1)

    def cell(self, name: str) -> Cell:
        if name in self._cells:
            return self._cells[name]
        name = tidy(name)
        if not re.fullmatch(CELL_PATTERN, name):
            raise UnreadableMove(_("A cell is a row letter and a column number, such as B7."))
        row, column = ord(name[0]) - ord("A"), int(name[1:]) - 1
        if row >= self.size or not 0 <= column < self.size:
            raise IllegalMove(Rule.OFF_BOARD, cell=name, last=self.names[-1])
        return row * self.size + column

    def check(self, *cells: Cell) -> None:
        """For moves that were built in code, which no parser has seen."""
        for cell in cells:
            if not 0 <= cell < len(self.names):
                raise IllegalMove(Rule.OFF_BOARD, cell=cell, last=self.names[-1])

    def names_of(self, cells: Cells) -> list[str]:
        return [self.names[cell] for cell in each(cells)]

    def beside(self, cells: Cells) -> Cells:
        """The other cells that share a side with one of these."""
        return (self._sideways(cells) | self._up_and_down(cells)) & ~cells

    def around(self, cells: Cells) -> Cells:
        """The other cells that share a side or a corner with one of these."""
        wide = cells | self._sideways(cells)
        return (wide | self._up_and_down(wide)) & ~cells

    def rows(self, marks: Iterable[str]) -> list[str]:
        """Cut one mark for each cell into rows."""
        line = "".join(marks)
        return [line[start : start + self.size] for start in range(0, len(line), self.size)]

    def _sideways(self, cells: Cells) -> Cells:
        return (cells & self._has_left) >> 1 | (cells & self._has_right) << 1

    def _up_and_down(self, cells: Cells) -> Cells:
        return (cells >> self.size | cells << self.size) & self.all
