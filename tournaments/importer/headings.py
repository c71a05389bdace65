"""Finds a list's heading by its words, and the columns that it gives to the name."""

import re
from itertools import zip_longest

from foundation.text import searchable
from tournaments.importer import words
from tournaments.importer.rows import MOST_COLUMNS, Row

_DEPTH = 100
_LONGEST = 50
#: Below this many rows, a heading word among rows of the same shape is more likely an entrant.
_NEAR_THE_TOP = 10
_OF_NAMES = words.FIRST_NAME | words.SURNAME | words.NAME | words.WHOLE_NAME


def find_heading(rows: list[Row]) -> Row | None:
    """Of the rows that could be the heading, the one that says most. Two rows are made one."""
    possible = [
        at for at, row in enumerate(rows[:_DEPTH]) if _weight(row) and _stands_out(rows, at)
    ]
    if not possible:
        return None
    at = max(possible, key=lambda at: _weight(rows[at]))
    upper = rows[at]
    for lower in rows[at + 1 : at + 2]:
        pairs = list(zip_longest(upper.cells, lower.cells, fillvalue=""))
        columns = name_columns(upper)
        # The upper row's merged cells span the lower row's.
        is_spanned = any(below and not above for above, below in pairs)
        is_unnamed = columns and not any(lower.cells[: columns[0] + 1])
        if is_spanned and (len(name_columns(lower)) == 2 or is_unnamed):
            return Row(lower.line, [below or above for above, below in pairs])
    return upper


def name_columns(heading: Row) -> tuple[int, ...]:
    """Where the heading puts the name: one column, or the first name's and then the surname's."""
    kinds = [_kind(cell) for cell in heading.cells[:MOST_COLUMNS]]
    for wanted in (
        *(("first", "surname"), ("whole",), ("name", "surname"), ("first", "name")),
        *(("name",), ("who",), ("surname",), ("first",), ("last resort",)),
    ):
        if all(kind in kinds for kind in wanted):
            return tuple(map(kinds.index, wanted))
    others = other_columns(heading)
    if "your name" in kinds:
        return (kinds.index("your name"),)
    leading = next((at for at, cell in enumerate(heading.cells) if cell and at not in others), 0)
    return (leading,) if kinds[leading : leading + 1] == ["vague"] else ()


def other_columns(heading: Row) -> set[int]:
    """Those that the heading says hold something else."""
    keys = ("".join(_words_in(cell)) for cell in heading.cells[:MOST_COLUMNS])
    return {at for at, key in enumerate(keys) if key in words.OTHER_HEADINGS}


def columns_headed(heading: Row, wanted: frozenset[str], beside: frozenset[str]) -> list[int]:
    """Those whose heading has one of the wanted words, and no others but those beside them."""
    known = wanted | beside | words.FILLERS
    cells = (set(_words_in(cell)) for cell in heading.cells[:MOST_COLUMNS])
    return [at for at, found in enumerate(cells) if found & wanted and found <= known]


def mentions_names(row: Row) -> bool:
    """As in "Name of the team", which has a word that is not known."""
    return any(words.NAME.intersection(_words_in(cell)) for cell in row.cells[:MOST_COLUMNS])


def could_be_a_name(heading: Row) -> bool:
    """Its one heading word is also somebody's name."""
    names = words.ALSO_FIRST_NAMES | (words.ALSO_SURNAMES if len(heading.filled) > 1 else set())
    named = [searchable(heading.cells[column]) for column in name_columns(heading)]
    return len(named) == 1 and named[0] in names and not other_columns(heading)


def _kind(cell: str) -> str | None:
    """What a cell heads, if all of its words are known."""
    found = set(_words_in(cell)) - words.FILLERS
    if not found or found - _OF_NAMES - words.WHO - words.VAGUE - words.LAST_RESORT:
        return None
    first, surname = found & words.FIRST_NAME, found & words.SURNAME
    if found & words.VAGUE and not (first or surname):
        return "your name" if found & _OF_NAMES else "vague"
    # "Last name" is a part, but "Name and surname" and "Name, Vorname" are both.
    is_both = found & words.NAME and (first | surname) - words.QUALIFIERS
    if found & words.WHOLE_NAME or (first and surname) or is_both:
        return "whole"
    kinds = {
        "first": first,
        "surname": surname,
        "name": found & words.NAME,
        "who": found & words.WHO,
    }
    return next((kind for kind, present in kinds.items() if present), "last resort")


def _words_in(cell: str) -> list[str]:
    """Without a remark in brackets. A long cell is no heading, and is not worth the time."""
    cell = re.sub(r"(?<=.)\(.*|['’ʼ](?=я)", "", cell)
    return re.findall(r"[^\W_]+", searchable(cell)) if len(cell) <= _LONGEST else []


def _weight(row: Row) -> int:
    others = len(other_columns(row))
    if columns := name_columns(row):
        return 2 * len(columns) + others - (_kind(row.cells[columns[0]]) == "vague")
    return others if others > 1 else 0


def _stands_out(rows: list[Row], at: int) -> bool:
    """A lone heading word may be an entrant's name or role, as in "Jan Lis;uczeń"."""
    row = rows[at]
    if _weight(row) > 2 or not (columns := name_columns(row)):
        return True
    word, is_role = row.cell(columns[0]), _kind(row.cell(columns[0])) in ("who", "vague")
    if is_role and any(r.cell(columns[0]) == word and r.cells != row.cells for r in rows):
        return False
    is_suspect = could_be_a_name(row) or at >= _NEAR_THE_TOP or (is_role and columns[0] > 0)
    if not is_suspect or at == 0 or row.follows_a_gap or is_title(rows[at - 1]):
        return True
    shapes = {
        tuple(len(cell.split()) * cell[0].isalpha() for cell in each.filled)
        for each in rows[at - 1 : at + 2]
    }
    return len(shapes) > 1


def is_title(row: Row) -> bool:
    return len(row.filled) == 1 and bool(words.TITLE.search(searchable(row.filled[0])))


def is_total(row: Row) -> bool:
    first, *rest = row.filled
    is_a_person = bool(rest) and rest[0].isalpha() and rest[0].istitle()  # such as Suma;Jan
    return bool(words.TOTAL.fullmatch(searchable(first))) and not is_a_person
