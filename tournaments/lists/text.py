"""Reads CSV and plain text, in whichever encoding and with whichever separator."""

import codecs
import csv
import re
from collections.abc import Iterator
from contextlib import suppress

from django.utils.translation import gettext as _

from tournaments.lists.headings import find_heading
from tournaments.lists.rows import MOST_ROWS, Row, Unreadable, tidy, too_many_rows

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_SEPARATORS = "\t;,|"
#: A line, or a quoted cell, which may run over several.
_ONE_CELL = re.compile(r'(?: *+"((?:[^"]|"")*+)"[ ;,]*+|(.*))(?:\n|\Z)')
_EMPTY_CELLS = re.compile(r"(?<![ ;,])[ ;,]++$")
#: Such as "Ala, Ola, Jan".
_LISTED_IN_A_LINE = re.compile(r"[^,\d@]++(?:, [^,\d@]++){2,}")
#: How ą, ś, Ą, Ś and Ź in ISO 8859-2 look when they are read as Windows-1250.
_LATIN_2 = re.compile(r"\w[±¶]|[±¶ˇ¦¬]\w")
#: How Polish letters in UTF-8 look when they are read as Windows-1250 or 1252.
_GARBLED = re.compile("[ĹÅ][‚„›šĽş¼»]|Ä[…‡™]|Ăł|Ã³|\ufffd")


def decode(content: bytes) -> str:
    encoding = _encoding_of(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content[: error.start].decode(encoding, "replace").count("\n") + 1
        raise _bad_letters(line) from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise Unreadable(_("This is not text. Save the list as XLSX or CSV."), line=line)
    return content.decode("iso8859-2") if encoding == "cp1250" and _LATIN_2.search(text) else text


def read_rows(text: str) -> list[Row]:
    lines = re.split(r"\r\n|[\n\r\u2028]", text.removeprefix("\ufeff").rstrip("\x1a"))
    if len(lines) > 20 * MOST_ROWS:
        raise too_many_rows()
    for number, line in enumerate(lines, start=1):
        if _GARBLED.search(line):
            raise _bad_letters(number)
    lines = ["" if line.startswith("```") else line for line in lines]  # as copied from a chat
    if declared := re.fullmatch(r'"?sep=([\t;,|])"?\s*', lines[0], re.IGNORECASE):
        return tidy(_split(["", *lines[1:]], declared[1], strict=True))
    if not (separator := _separator_of(lines)):
        return _one_column(lines)
    rows = tidy(_split(lines, separator, strict=True))
    if len(rows) == 1 and _LISTED_IN_A_LINE.fullmatch(text.strip()) and not find_heading(rows):
        return [Row(rows[0].line, [name]) for name in rows[0].filled]
    return rows


def _encoding_of(content: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return encoding
    if content.count(0) > len(content) // 4:
        return "utf-16-le" if content[1::2].count(0) > content[::2].count(0) else "utf-16-be"
    with suppress(UnicodeDecodeError):
        content.decode()
        return "utf-8"
    return "cp1250"


def _bad_letters(line: int) -> Unreadable:
    message = _("Some letters here are garbled. Retype them, and save the list as XLSX or UTF-8.")
    return Unreadable(message, line=line)


def _separator_of(lines: list[str]) -> str | None:
    """The one that parts the heading, or else most rows. A comma may be just part of a name."""
    tables = {mark: tidy(_split(lines, mark, strict=False)) for mark in _SEPARATORS}
    for mark, rows in tables.items():
        if (heading := find_heading(rows)) and len(heading.cells) > 1:
            return mark
    has_plain_heading = find_heading(_one_column(lines)) is not None
    for mark, rows in tables.items():
        parted = sum(len(row.cells) > 1 for row in rows)
        if mark == "\t" and parted and not _has_stray_tabs(rows):
            return mark
        if parted and 2 * parted >= len(rows) and not has_plain_heading:
            return mark
    return None


def _has_stray_tabs(rows: list[Row]) -> bool:
    """A few rows have a tab after their first word, where the others go on without one."""
    go_on = [len(row.cells) > 1 for row in rows if re.search("[ ,;]", row.cells[0])]
    return 2 * len(go_on) > len(rows) and not any(go_on)


def _split(lines: list[str], separator: str, *, strict: bool) -> Iterator[tuple[int, list[str]]]:
    # Spaces after a closing quote are harmless, but the strict reader would refuse them.
    padding = re.compile(rf'" +(?={re.escape(separator)}|$)')
    source = (padding.sub('"', line) + "\n" for line in lines)
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=strict)
    start = 1
    try:
        for cells in reader:
            yield start, cells
            start = reader.line_num + 1
    except csv.Error:
        if strict:
            message = _("A quotation mark here is not closed, or is in the middle of a cell.")
            raise Unreadable(message, line=start) from None


def _one_column(lines: list[str]) -> list[Row]:
    def cells() -> Iterator[tuple[int, list[str]]]:
        number = 1
        for found in _ONE_CELL.finditer("\n".join(lines)):
            quoted, bare = found.groups()
            yield (
                number,
                [_EMPTY_CELLS.sub("", bare) if quoted is None else quoted.replace('""', '"')],
            )
            number += found[0].count("\n")

    return tidy(cells())
