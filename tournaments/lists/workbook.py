"""Reads an XLSX workbook, within bounds."""

import re
import warnings
from collections.abc import Iterator
from io import BytesIO
from typing import Any
from zipfile import ZipFile

import openpyxl
from django.utils.translation import gettext as _

from tournaments.lists.headings import find_heading
from tournaments.lists.rows import MOST_COLUMNS, Row, Unreadable, tidy

MOST_UNPACKED_BYTES = 4 * 1024 * 1024
_SHEETS_SEARCHED = 5
_ROWS_SEARCHED = 5_000
_NOTES = re.compile("read ?me|info|notes|about|instru|uwagi|notatki|regulamin", re.IGNORECASE)


def read_rows(content: bytes) -> tuple[list[Row], str | None]:
    """The rows of the sheet that has the list, and its title if other sheets have rows too."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and other things we skip
            sheets = {title: rows for title, rows in _sheets(content) if rows}
    except Unreadable:
        raise
    except Exception:  # a damaged file can make the zip, XML or cell readers raise anything
        message = _("This file is damaged, or is not XLSX. Save the list again as XLSX or CSV.")
        raise Unreadable(message) from None
    if not sheets:
        return [], None
    title = max(sheets, key=lambda title: _likeness(title, sheets[title]))
    return sheets[title], title if len(sheets) > 1 else None


def _likeness(title: str, rows: list[Row]) -> tuple[bool, bool, bool]:
    return find_heading(rows) is not None, len(rows) > 1, not _NOTES.match(title)


def _sheets(content: bytes) -> Iterator[tuple[str, list[Row]]]:
    # The zip reader never gives more of a member than its stated size.
    if sum(part.file_size for part in ZipFile(BytesIO(content)).infolist()) > MOST_UNPACKED_BYTES:
        message = _("Unpacked, a workbook can be at most %(count)d MB. Copy the list to a new one.")
        raise Unreadable(message % {"count": MOST_UNPACKED_BYTES // 2**20})
    values, formulas = (
        openpyxl.load_workbook(BytesIO(content), read_only=True, data_only=data_only)
        for data_only in (True, False)
    )
    visible = [sheet.title for sheet in values.worksheets if sheet.sheet_state == "visible"]
    for title in visible[:_SHEETS_SEARCHED]:
        yield title, tidy(enumerate(_texts(values[title], formulas[title]), start=1))


def _texts(values: Any, formulas: Any) -> Iterator[list[str]]:
    area = {"max_row": _ROWS_SEARCHED, "max_col": MOST_COLUMNS}
    for cells, sources in zip(values.iter_rows(**area), formulas.iter_rows(**area), strict=True):
        yield [_text(cell, source) for cell, source in zip(cells, sources, strict=True)]


def _text(cell: Any, source: Any) -> str:
    if cell.value is not None:
        return str(cell.value)
    was_never_calculated = source.data_type == "f" and cell.data_type == "n"
    return "#VALUE!" if was_never_calculated else ""
