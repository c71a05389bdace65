"""Makes names of a list's rows, with the organiser's edits, and says what is wrong by line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from statistics import median_low

from django.utils.translation import gettext as _

from foundation.refusals import ErrorCode, Refusal
from tournaments.importer import cells, details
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
from tournaments.models.entrant import CLUB_LENGTH
from tournaments.services import entries, naming
from tournaments.services.naming import Newcomer

_SPREADSHEET_ERROR = re.compile(r"#(N/[AD]!?|[A-Z/0]+[!?])(?!\S)")


@dataclass
class Entry:
    """A row of the list, and what is made of it."""

    row: Row
    name: str
    is_taken: bool
    problem: str = ""
    doubt: str = ""
    club: str = ""
    rating: int | None = None
    #: Its problem is that somebody else has its name.
    is_a_namesake: bool = False


@dataclass
class EntrantList:
    """It can be imported only if it has no problems."""

    #: As they will be shown, so a namesake has their club.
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
    #: For `add_named_entrants`: the names as they are written, with their clubs and ratings.
    newcomers: list[Newcomer] = field(default_factory=list)

    @property
    def needs_clubs(self) -> bool:
        """It has some, or they could tell its namesakes apart."""
        return any(entry.club or entry.is_a_namesake for entry in self.entries)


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
        _read_details(entry, found, edits)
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
    found.read_with = details.with_columns(found.read_with, layout, found.rows, found.notes)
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
        chosen = (*(choices.name_columns or ()), choices.club_column, choices.rating_column)
        furthest = max((column for column in chosen if isinstance(column, int)), default=0)
        if rows and furthest >= width_of(rows):
            message = _("The list has no column %(column)d.")
            found.problems.append(Remark(None, message % {"column": furthest + 1}))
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


def _read_details(entry: Entry, found: EntrantList, edits: Edits) -> None:
    row = entry.row
    entry.club = edits.clubs.get(row.key, details.cell_in(row, found.read_with.club_column))
    written_rating = details.cell_in(row, found.read_with.rating_column)
    rating = details.rating_in(written_rating)
    entry.rating = rating or None
    if not entry.is_taken:
        return
    if _SPREADSHEET_ERROR.search(entry.club):
        entry.club = ""
        message = _("The formula for the club or class has no value, so it was left empty.")
        found.notes.append(Remark(row.line, message))
    elif GARBLED.search(entry.club) and not entry.problem:
        entry.problem = _("Some letters here are garbled. Retype them, or choose the encoding.")
    elif len(entry.club) > CLUB_LENGTH and not entry.problem:
        message = _(
            "A club or class has at most %(count)d characters. Shorten it, or drop its column."
        )
        entry.problem = message % {"count": CLUB_LENGTH}
    if rating is None:
        message = _("“%(text)s” is not a rating, so it was left out.")
        found.notes.append(Remark(row.line, message % {"text": written_rating}))


def _take_names(found: EntrantList, tournament: Tournament) -> None:
    entered = naming.field_of(tournament)
    taken = naming.TakenNames(entered)
    for entry in found.entries:
        if not entry.is_taken:
            entry.problem = entry.doubt = ""
            continue
        if not entry.name and not entry.problem:
            entry.problem = _("This row has no name. Type one, or drop the row.")
        try:
            if not entry.problem:
                found.newcomers.append(taken.claim(Newcomer(entry.name, entry.club, entry.rating)))
                if len(entered) + len(found.newcomers) == tournament.max_entrants + 1:
                    entries.check_room(tournament, entrants=tournament.max_entrants + 1)
        except Refusal as refusal:
            entry.problem = refusal.message
            entry.is_a_namesake = refusal.code == ErrorCode.NAME_TAKEN
        if entry.problem:
            found.problems.append(Remark(entry.row.line, entry.problem))
        elif entry.doubt:
            entry.doubt %= {"text": entry.name}
            found.notes.append(Remark(entry.row.line, entry.doubt))
    found.names = [taken.shown(newcomer) for newcomer in found.newcomers]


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
