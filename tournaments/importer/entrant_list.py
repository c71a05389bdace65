"""Makes names of a list's rows, with the organiser's edits, and says what is wrong by line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from statistics import median_low

from django.utils.translation import gettext as _

from foundation.refusals import Refusal
from tournaments.importer import cells
from tournaments.importer.choices import EACH_CELL, Choices, Edits
from tournaments.importer.encodings import GARBLED
from tournaments.importer.layout import Layout
from tournaments.importer.rows import (
    MOST_ROWS,
    Remark,
    Row,
    Unreadable,
    mostly,
    too_many_rows,
    width_of,
)
from tournaments.importer.source import Source, open_file
from tournaments.models import Tournament
from tournaments.services import entries

_SPREADSHEET_ERROR = re.compile(r"#(N/[AD]!?|[A-Z/0]+[!?])(?!\S)")


@dataclass
class Entry:
    """A row of the list, and what is made of it."""

    row: Row
    name: str
    is_taken: bool
    problem: str = ""
    doubt: str = ""


@dataclass
class EntrantList:
    """It can be imported only if it has no problems."""

    names: list[str] = field(default_factory=list)
    problems: list[Remark] = field(default_factory=list)
    #: What was skipped or guessed, for a person to check.
    notes: list[Remark] = field(default_factory=list)
    #: Every row, whether it is taken or not.
    entries: list[Entry] = field(default_factory=list)
    #: The choices that were made, with the guesses for the others.
    read_with: Choices = field(default_factory=Choices)
    #: The rows as they stand in the file, and the one that heads them.
    rows: list[Row] = field(default_factory=list)
    heading: Row | None = None


def read_file(content: bytes, tournament: Tournament) -> EntrantList:
    try:
        return read(open_file(content), tournament, Choices(), Edits())
    except Unreadable as error:
        return EntrantList(problems=[error.problem])


def read_text(pasted: str, tournament: Tournament) -> EntrantList:
    return read(Source(typed=pasted), tournament, Choices(), Edits())


def read(source: Source, tournament: Tournament, choices: Choices, edits: Edits) -> EntrantList:
    found = EntrantList()
    try:
        _lay_out(found, source, choices)
    except Unreadable as error:
        found.problems.append(error.problem)
        return found
    if found.read_with.name_columns:
        found.notes += _skipped(found, choices, edits)
    for entry in found.entries:
        if entry.row.key in edits.names:
            entry.name, entry.problem, entry.doubt = edits.names[entry.row.key], "", ""
        entry.is_taken = edits.taken.get(entry.row.key, entry.is_taken)
    _take_names(found, tournament)
    if not found.names and not found.problems:
        found.problems.append(Remark(None, _("There are no names in this list.")))
    found.notes.sort(key=lambda note: note.line or 0)
    return found


def _lay_out(found: EntrantList, source: Source, choices: Choices) -> None:
    found.rows, found.read_with = source.read(choices, found.notes)
    if len(found.rows) > MOST_ROWS:
        raise too_many_rows()
    layout = Layout(found.rows, found.read_with, found.notes)
    lines = [row.line for row in layout.body]
    found.heading = layout.heading
    found.read_with = replace(
        found.read_with,
        first_row=min(lines, default=None),
        last_row=max(lines, default=None),
        name_columns=layout.name_columns,
    )
    if layout.name_columns == EACH_CELL:
        if sum(len(row.filled) for row in found.rows) > MOST_ROWS:
            raise too_many_rows()
        rows = [
            Row(row.line, [cell], row.is_broken, place)
            for row in found.rows
            for place, cell in enumerate(row.filled, start=1)
        ]
    else:
        rows = found.rows
        if choices.name_columns and rows and max(layout.name_columns) >= width_of(rows):
            message = _("The list has no column %(column)d.")
            found.problems.append(Remark(None, message % {"column": max(layout.name_columns) + 1}))
    if layout.heading and not layout.name_columns:
        message = _("Put the heading “Name” above the names, or choose their column.")
        found.problems.append(Remark(layout.heading.line, message))
        lines = []
    found.entries = list(_entries(rows, set(lines), layout))


def _entries(rows: list[Row], lines: set[int], layout: Layout) -> Iterator[Entry]:
    body = [row for row in rows if row.line in lines]
    numbering = cells.numbering([" ".join(layout.parts(row)) for row in body])

    def name_in(row: Row) -> str:
        name = " ".join(filter(None, map(cells.bare, layout.parts(row))))
        return numbering.sub("", name) if numbering else name

    has_names = mostly(cells.is_like_a_name(name_in(row)) for row in body)
    widths = sorted(len(row.cells) for row in body) or [0]
    full_width = max([*widths[-2:-1], len(layout.heading.cells) if layout.heading else 0])
    for row in rows:
        entry = Entry(row, name_in(row), is_taken=row.line in lines)
        parts, is_wider = layout.parts(row), len(row.cells) > full_width > 1
        has_a_number = len(row.cells) > 1 and any(re.fullmatch(r"[\d.,]+", part) for part in parts)
        is_pushed_right = not all(parts) and len(row.cells) > median_low(widths) > 1
        if row.is_broken:
            entry.problem = _("A quotation mark here is not closed, or is in the middle of a cell.")
        elif GARBLED.search(entry.name):
            entry.problem = _("Some letters here are garbled. Retype them, or choose the encoding.")
        elif _SPREADSHEET_ERROR.search(entry.name):
            entry.problem = _("A formula here has no value. Type the name in its place.")
        elif entry.name and has_names and (has_a_number or is_pushed_right):
            entry.name = ""
            entry.problem = _("The cells of this row seem shifted. Type the name, or drop the row.")
        elif is_wider:
            entry.doubt = _("This row has more cells than the others. Check “%(text)s”.")
        elif not all(parts) and " " not in entry.name:
            entry.doubt = _("“%(text)s” may be only a part of the name.")
        elif not cells.is_like_a_name(entry.name) and (
            has_names or re.search("[,;|@]", entry.name)
        ):
            entry.doubt = _("“%(text)s” does not look like one name. Check it.")
        yield entry


def _take_names(found: EntrantList, tournament: Tournament) -> None:
    taken, entered = entries.names_in(tournament), tournament.entrants.count()
    for entry in found.entries:
        if not entry.is_taken:
            entry.problem = entry.doubt = ""
            continue
        if not entry.name and not entry.problem:
            entry.problem = _("This row has no name. Type one, or drop the row.")
        try:
            if not entry.problem:
                found.names.append(entries.claim_name(entry.name, taken))
                if entered + len(found.names) == tournament.max_entrants + 1:
                    entries.check_room(tournament, entrants=entered + len(found.names))
        except Refusal as refusal:
            entry.problem = refusal.message
        if entry.problem:
            found.problems.append(Remark(entry.row.line, entry.problem))
        elif entry.doubt:
            entry.doubt %= {"text": entry.name}
            found.notes.append(Remark(entry.row.line, entry.doubt))


def _skipped(found: EntrantList, choices: Choices, edits: Edits) -> Iterator[Remark]:
    """A note on the rows that were left out by a guess, and not by the organiser."""

    def is_guessed_out(entry: Entry) -> bool:
        line = entry.row.line
        is_heading = found.heading and found.heading.line == line
        is_in_range = (choices.first_row or line) <= line <= (choices.last_row or line)
        return is_in_range and not (entry.is_taken or is_heading or entry.row.key in edits.taken)

    for is_skipped, run in groupby(found.entries, is_guessed_out):
        rows = [entry.row for entry in run] if is_skipped else []
        if len(rows) > 3:
            message = _("“%(text)s” and all down to line %(last)d were skipped, as not entrants.")
            yield Remark(rows[0].line, message % {"text": rows[0].excerpt, "last": rows[-1].line})
        else:
            message = _("“%(text)s” was skipped, as it does not look like an entrant.")
            yield from (Remark(row.line, message % {"text": row.excerpt}) for row in rows)
