"""The rows of a list, whatever kind of file they came from."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from django.utils.text import Truncator
from django.utils.translation import gettext as _

MOST_BYTES = 2 * 1024 * 1024
#: The largest field, with its titles and headings.
MOST_ROWS = 1_500
MOST_COLUMNS = 64
#: A line of text may list a whole field, so it is read further than a table's columns.
MOST_CELLS = 256
#: No name or heading is this long, so the rest of a cell need not be looked at.
_CELL_LENGTH = 200
#: Byte order marks, zero-width spaces and direction marks, which come along with copied text.
_STRAY_MARKS = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]")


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
    #: Its quotation marks do not pair up, so its cells may be cut wrongly.
    is_broken: bool = False
    #: Which cell of its line it is, from 1, where each cell is a name.
    place: int | None = None
    follows_a_gap: bool = False

    @property
    def key(self) -> str:
        return f"{self.line}.{self.place}" if self.place else str(self.line)

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def excerpt(self) -> str:
        return Truncator(" ".join(self.filled)).chars(60)


def tidy(rows: Iterable[Row]) -> list[Row]:
    """The rows that are not empty, with single spaces in their cells, up to one too many."""
    kept: list[Row] = []
    is_in_a_gap = False
    for row in rows:
        if cells := _tidy(row.cells):
            kept.append(row._replace(cells=cells, follows_a_gap=is_in_a_gap))
        is_in_a_gap = not cells
        if len(kept) > MOST_ROWS:
            break
    return kept


def width_of(rows: Iterable[Row]) -> int:
    """How many columns there are, up to the last that holds anything."""
    return min(max((len(row.cells) for row in rows), default=0), MOST_COLUMNS)


def mostly(facts: Iterable[object]) -> bool:
    votes = [bool(fact) for fact in facts]
    return 2 * sum(votes) > len(votes)


def too_many_rows() -> Unreadable:
    return Unreadable(_("A list can have at most %(count)d rows.") % {"count": MOST_ROWS})


def _tidy(cells: list[str]) -> list[str]:
    if not any(cells):
        return []
    kept = [" ".join(_STRAY_MARKS.sub("", c).split())[:_CELL_LENGTH] for c in cells[:MOST_CELLS]]
    while kept and not kept[-1]:
        kept.pop()
    return kept
