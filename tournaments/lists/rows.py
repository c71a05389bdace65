"""The rows of a list, whatever kind of file they came from."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

MOST_BYTES = 2 * 1024 * 1024
MOST_ROWS = 1_000
MOST_COLUMNS = 64
#: No name or heading is this long, so the rest of a cell need not be looked at.
_CELL_LENGTH = 200
_STRAY_MARKS = dict.fromkeys(map(ord, "\ufeff\u200b"))


class Remark(NamedTuple):
    """Something to tell about one line of a list, or with no line about all of it."""

    line: int | None
    message: str

    def __str__(self) -> str:
        return _("Line %(line)d: %(message)s") % self._asdict() if self.line else self.message


class Unreadable(Exception):
    def __init__(self, message: str, *, line: int | None = None) -> None:
        super().__init__(message)
        self.problem = Remark(line, message)


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def tidy(numbered: Iterable[tuple[int, list[str]]]) -> list[Row]:
    """The rows that are not empty, with single spaces in their cells."""
    rows = []
    for line, cells in numbered:
        if any(cells) and (row := Row(line, [_tidy(c) for c in cells[:MOST_COLUMNS]])).filled:
            rows.append(row)
        if len(rows) > MOST_ROWS:
            raise too_many_rows()
    return rows


def too_many_rows() -> Unreadable:
    return Unreadable(_("A list can have at most %(count)d rows.") % {"count": MOST_ROWS})


def _tidy(cell: str) -> str:
    return " ".join(cell.translate(_STRAY_MARKS).split())[:_CELL_LENGTH]
