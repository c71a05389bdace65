"""Cuts CSV and plain text into rows of cells."""

import csv
import re
from collections.abc import Iterator

from django.utils.translation import gettext_lazy

from tournaments.importer.headings import find_heading
from tournaments.importer.rows import MOST_ROWS, Row, mostly, tidy, too_many_rows, width_of

SEPARATORS = {
    "tab": gettext_lazy("Tab"),
    "semicolon": gettext_lazy("Semicolon"),
    "comma": gettext_lazy("Comma"),
    "bar": gettext_lazy("Vertical bar"),
    "spaces": gettext_lazy("Two or more spaces"),
    "dash": gettext_lazy("A dash between spaces"),
    "none": gettext_lazy("None: each line is one cell"),
}
MARKS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|"}
_GAPS = {"spaces": re.compile(" {2,}"), "dash": re.compile(" [-–—] ")}
_DECLARATION = re.compile(r'"?sep=([\t;,|])"?[\s;,]*', re.IGNORECASE)
#: A line, or a quoted cell, which may run over several.
_ONE_CELL = re.compile(r'(?: *+"((?:[^"]|"")*+)"[ ;,]*+|(.*))(?:\n|\Z)')
_EMPTY_CELLS = re.compile(r"(?<![ ;,])[ ;,]++$")
#: The edge of a code block or a rule in a table, as copied from a chat.
_DECORATION = re.compile(r"```.*|(?=.*(---|===))[-=+|: ]++")
#: A player in FIDE's tournament report file: the start number, sex and title, and then the name.
_TRF_PLAYER = re.compile(r"001 ([ \d]{3}\d) .{4} (.{1,33})")
_LINES_IN_A_ROW = 50


def read_rows(text: str, separator: str | None) -> tuple[list[Row], str]:
    """The rows, and the separator that was used."""
    lines = re.split(r"\r\n|[\n\r\u2028]", text.removeprefix("\ufeff").rstrip("\x1a"))
    if len(lines) > 20 * MOST_ROWS:
        raise too_many_rows()
    lines = ["" if _DECORATION.fullmatch(line) else line for line in lines]
    if declared := _DECLARATION.fullmatch(lines[0]):
        lines[0] = ""
        separator = separator or next(name for name in MARKS if MARKS[name] == declared[1])
    separator = separator or _guess_separator(lines)
    return _split(lines, separator), separator


def _guess_separator(lines: list[str]) -> str:
    """The one that parts the heading, or else most rows. A comma may be just part of a name."""
    if any(map(_TRF_PLAYER.match, lines)):
        return "spaces"
    tables = {name: _split(lines, name) for name in MARKS if any(MARKS[name] in x for x in lines)}
    for name, rows in tables.items():
        if (heading := find_heading(rows)) and len(heading.cells) > 1:
            return name
    if "tab" in tables and not _has_stray_tabs(tables["tab"]):
        return "tab"
    if find_heading(_split(lines, "none")):
        return "none"
    if _is_aligned(lines):
        return "spaces"
    for name, rows in tables.items():
        parted = sum(MARKS[name] in lines[row.line - 1] for row in rows)
        if name != "tab" and width_of(rows) > 1 and 2 * parted >= len(rows):
            return name
    return "none"


def _has_stray_tabs(rows: list[Row]) -> bool:
    """Tabs only end rows, or follow a first word where the other rows go on without one."""
    go_on = [len(row.cells) > 1 for row in rows if re.search("[ ,;]", row.cells[0])]
    return width_of(rows) < 2 or (2 * len(go_on) > len(rows) and not any(go_on))


def _is_aligned(lines: list[str]) -> bool:
    """Most lines are padded with spaces, so that a column starts at the same place in them all."""
    filled = [line.rstrip() for line in lines if line.strip()]
    starts = [{gap.end() for gap in re.finditer(r"[^\s,;]  +", line)} for line in filled]
    padded = [each for each in starts if each]
    return len(padded) > 1 and mostly(starts) and bool(set.intersection(*padded))


def _split(lines: list[str], separator: str) -> list[Row]:
    if separator in MARKS:
        return tidy(_delimited(lines, MARKS[separator]))
    if separator in _GAPS:
        return tidy(_gapped(lines, _GAPS[separator]))
    return tidy(_whole(lines))


def _delimited(lines: list[str], mark: str) -> Iterator[Row]:
    # Spaces after a closing quote are harmless, but the strict reader would refuse them.
    padding = re.compile(rf'" +(?={re.escape(mark)}|$)')
    source = [padding.sub('"', line) + "\n" for line in lines]
    at = 0
    while at < len(source):
        # Each row has a reader of its own, so that a stray quotation mark spoils only that row.
        ahead = source[at : at + _LINES_IN_A_ROW]
        reader = csv.reader(ahead, delimiter=mark, skipinitialspace=True, strict=True)
        try:
            yield Row(at + 1, next(reader))
            at += reader.line_num
        except csv.Error:
            yield Row(at + 1, lines[at].split(mark), is_broken=True)
            at += 1


def _gapped(lines: list[str], gap: re.Pattern[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, start=1):
        player = _TRF_PLAYER.match(line)
        yield Row(number, list(player.groups()) if player else gap.split(line.strip()))


def _whole(lines: list[str]) -> Iterator[Row]:
    number = 1
    for found in _ONE_CELL.finditer("\n".join(lines)):
        quoted, bare = found.groups()
        cell = _EMPTY_CELLS.sub("", bare) if quoted is None else quoted.replace('""', '"')
        yield Row(number, [cell])
        number += found[0].count("\n")
