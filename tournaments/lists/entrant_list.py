"""Picks the names out of a list's rows, and says what is wrong with it, line by line."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from django.utils.translation import gettext as _

from foundation.refusals import Refusal
from tournaments.lists import headings, text, workbook
from tournaments.lists.rows import MOST_BYTES, Remark, Row, Unreadable
from tournaments.models import Tournament
from tournaments.services import entries

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
#: A number or bullet before a name, or the apostrophe that keeps a cell from being a formula.
_PREFIX = re.compile(r"^(\d{1,3}[.)] ?(?=[^\W\d])|[-*•–] (?=\w)|'(?=[=+@-]))")
_SPREADSHEET_ERROR = re.compile(r"#(N/[AD]!?|[A-Z/0]+[!?])(?!\S)")


@dataclass
class EntrantList:
    """It can be imported only if it has no problems."""

    names: list[str] = field(default_factory=list)
    problems: list[Remark] = field(default_factory=list)
    #: What was skipped or guessed, for a person to check.
    notes: list[Remark] = field(default_factory=list)


def read_file(content: bytes, tournament: Tournament) -> EntrantList:
    def rows(notes: list[Remark]) -> list[Row]:
        if len(content) > MOST_BYTES:
            message = _("A list can be at most %(count)d MB.")
            raise Unreadable(message % {"count": MOST_BYTES // 2**20})
        if content.startswith(_OLD_EXCEL):
            raise Unreadable(_("This is an XLS file, or has a password. Save it as XLSX or CSV."))
        if not content.startswith(b"PK\x03\x04"):
            return text.read_rows(text.decode(content))
        found, sheet = workbook.read_rows(content)
        if sheet:
            notes.append(Remark(None, _("Only the sheet “%(sheet)s” was read.") % {"sheet": sheet}))
        return found

    return _read(rows, tournament)


def read_text(pasted: str, tournament: Tournament) -> EntrantList:
    return _read(lambda _notes: text.read_rows(pasted), tournament)


def _read(rows: Callable[[list[Remark]], list[Row]], tournament: Tournament) -> EntrantList:
    found = EntrantList()
    try:
        body, columns = _body(rows(found.notes), found.notes)
    except Unreadable as error:
        return EntrantList(problems=[error.problem])
    taken, entered = entries.names_in(tournament), tournament.entrants.count()
    for row in body:
        try:
            if name := _name_in(row, columns):
                found.names.append(entries.claim_name(name, taken))
                if entered + len(found.names) == tournament.max_entrants + 1:
                    entries.check_room(tournament, entrants=entered + len(found.names))
        except (Refusal, Unreadable) as error:
            found.problems.append(Remark(row.line, str(error)))
    if not found.names and not found.problems:
        found.problems.append(Remark(None, _("There are no names in this list.")))
    return found


def _body(rows: list[Row], notes: list[Remark]) -> tuple[list[Row], list[int]]:
    """The rows that should each hold an entrant, and the columns that make up a name."""
    heading = headings.find_heading(rows)
    start = rows.index(heading) + 1 if heading else _titles_above(rows)
    body = [
        row
        for row in rows[start:]
        if not (heading and row.cells == heading.cells) and not headings.is_total(row)
    ]
    kept = {row.line for row in body} | {heading.line if heading else 0}
    for row in rows:
        if row.line not in kept:
            message = _("“%(text)s” was skipped, as it does not look like an entrant.")
            notes.append(Remark(row.line, message % {"text": " ".join(row.filled)[:60]}))
    if heading and (columns := headings.name_columns(heading)):
        notes += _doubts(heading, columns)
        return body, columns
    columns = _guess_columns(body)
    if heading and headings.other_columns(heading) & set(columns):
        message = _("Put the heading “Name” above the names.")
        raise Unreadable(message, line=heading.line)
    if any(len(row.filled) > 1 for row in body):
        message = _("No heading says where the names are. Columns read: %(columns)s.")
        notes.append(Remark(None, message % {"columns": ", ".join(str(c + 1) for c in columns)}))
    return body, columns


def _doubts(heading: Row, columns: list[int]) -> Iterator[Remark]:
    title = heading.cells[columns[0]]
    if headings.could_be_a_name(heading):
        message = _("“%(text)s” was taken as a heading. If it is a name, put “Name” above it.")
        yield Remark(heading.line, message % {"text": title})
    if heading.cells.count(title) > 1:
        message = _("Only the first column headed “%(text)s” was read.")
        yield Remark(heading.line, message % {"text": title})


def _titles_above(rows: list[Row]) -> int:
    """How many rows at the top of a list with no heading are its title."""
    count = 0
    for row, below in pairwise(rows[:4]):
        names_are_parted = len(_guess_columns(rows[count + 1 :])) == 2
        is_set_apart = below.line > row.line + 1 or len(below.filled) > 2 or names_are_parted
        is_alone = len(row.filled) == 1 and all(len(r.filled) > 1 for r in rows[count + 1 :])
        if not (headings.is_title(row) or (is_alone and is_set_apart)):
            break
        count += 1
    return count


def _guess_columns(rows: list[Row]) -> list[int]:
    """The first column of words, and the next too if they look like first names and surnames."""

    def mostly(column: int, test: Callable[[str], bool]) -> bool:
        return 2 * sum(test(row.cell(column)) for row in rows) > len(rows)

    def is_one_word(cell: str) -> bool:
        return _is_words(cell) and " " not in _PREFIX.sub("", cell)

    columns = range(max((len(row.cells) for row in rows), default=0))
    filled = next((column for column in columns if mostly(column, bool)), 0)
    first = next((column for column in columns if mostly(column, _is_words)), filled)
    is_parted = mostly(first, is_one_word) and mostly(first + 1, is_one_word)
    return [first, first + 1] if is_parted else [first]


def _is_words(cell: str) -> bool:
    return "@" not in cell and 2 * sum(map(str.isalpha, cell)) > len(cell)


def _name_in(row: Row, columns: list[int]) -> str | None:
    """None for a row that has only been given its number."""
    name = " ".join(filter(None, (_PREFIX.sub("", row.cell(column)) for column in columns)))
    if _SPREADSHEET_ERROR.search(name):
        raise Unreadable(_("A formula here has no value. Type the name in its place."))
    if name:
        return name
    if len(row.filled) == 1 and row.filled[0].rstrip(".").isdigit():
        return None
    raise Unreadable(_("This row has no name. Add one, or delete the row."))
