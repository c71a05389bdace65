"""What one viewer may know of a game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

import msgspec

#: Rows of cells, from the top. A row of one character for each cell may be a string.
Rows = Sequence[Sequence[str]]


class View(ABC):
    """All that one seat, or a spectator, may know. Most games need only `BasicView`."""

    @abstractmethod
    def drawing(self) -> Sequence[Rows]:
        """The boards: one for all, or one for each seat."""

    def basic(self) -> "BasicView":
        """For where the game has no types or pages of its own."""
        first, *others = [BasicView(grid=rows) for rows in self.drawing()] or [BasicView()]
        return BasicView("\n\n".join(map(str, (first, *others)))) if others else first


@dataclass(frozen=True)
class BasicView(View):
    """Any of a text for people, a board, and data for programs."""

    text: str = ""
    #: An empty cell is "." or "".
    grid: Rows = ()
    #: Anything that JSON can hold, dataclasses and enums too.
    data: Mapping[str, Any] | None = None
    #: A, B, C… and 1, 2, 3… if left out. A move that names a cell or a column can be tapped.
    row_names: Sequence[str] = ()
    column_names: Sequence[str] = ()

    def __post_init__(self) -> None:
        if self.grid and not self.row_names:
            letters = (*ascii_uppercase, *(f"A{letter}" for letter in ascii_uppercase))
            object.__setattr__(self, "row_names", letters[: len(self.grid)])
        if self.grid and not self.column_names:
            numbers = tuple(str(n + 1) for n in range(len(self.grid[0])))
            object.__setattr__(self, "column_names", numbers)

    def drawing(self) -> list[Rows]:
        return [self.grid] if self.grid else []

    def basic(self) -> "BasicView":
        return self

    def json(self) -> dict[str, Any] | None:
        data: dict[str, Any] | None = msgspec.json.decode(msgspec.json.encode(self.data))
        return data

    def __str__(self) -> str:
        """The board and the text, or with neither the data."""
        if not self.grid:
            return self.text or (msgspec.json.encode(self.data).decode() if self.data else "")
        named = zip(self.row_names, self.grid, strict=True)
        rows = [
            ["", *self.column_names],
            *([name, *(c or "." for c in row)] for name, row in named),
        ]
        width = max(len(cell) for row in rows for cell in row)
        lines = [" ".join(cell.rjust(width) for cell in row) for row in rows]
        return "\n".join([*lines, *filter(None, [self.text])])
