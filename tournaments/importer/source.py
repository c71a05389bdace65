"""A list as it was handed in, from which rows can be read again with other choices."""

import re
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from tournaments.importer import encodings, text, workbook
from tournaments.importer.choices import Choices
from tournaments.importer.rows import MOST_BYTES, Remark, Row, Unreadable

_OLD_EXCEL, _ZIP = b"\xd0\xcf\x11\xe0", b"PK\x03\x04"
_DOCUMENT = re.compile(
    rb"(\xef\xbb\xbf)?\s*(%PDF|{\\rtf|<(\?xml|!doctype|html|table)|begin:vcard|[\[{]\s*[{\"])",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Source:
    """It has one of the three: a text file's bytes, a workbook's sheets, or typed text."""

    content: bytes = b""
    sheets: dict[str, list[Row]] = field(default_factory=dict)
    typed: str = ""

    def read(self, choices: Choices, notes: list[Remark]) -> tuple[list[Row], Choices]:
        """The rows, and the choices with their encoding, separator or sheet filled in."""
        if self.sheets:
            sheet = self._sheet(choices.sheet, notes)
            return self.sheets[sheet], replace(choices, sheet=sheet, encoding=None, separator=None)
        encoding = (choices.encoding or self._encoding(notes)) if self.content else None
        written = encodings.decode(self.content, encoding) if encoding else self.typed
        rows, separator = text.read_rows(written, choices.separator)
        return rows, replace(choices, sheet=None, encoding=encoding, separator=separator)

    def _sheet(self, chosen: str | None, notes: list[Remark]) -> str:
        if chosen and chosen not in self.sheets:
            message = _("There is no sheet “%(sheet)s”. These have rows: %(sheets)s.")
            raise Unreadable(message % {"sheet": chosen, "sheets": ", ".join(self.sheets)})
        sheet = chosen or workbook.guess_sheet(self.sheets)
        if not chosen and len(self.sheets) > 1:
            notes.append(Remark(None, _("Only the sheet “%(sheet)s” was read.") % {"sheet": sheet}))
        return sheet

    def _encoding(self, notes: list[Remark]) -> str:
        encoding = encodings.guess(self.content)
        if encoding in encodings.LEGACY:
            message = _(
                "The encoding was guessed as %(encoding)s, which gives “%(text)s”. "
                "If letters are wrong, choose another."
            )
            sample = encodings.sample(self.content, encoding)
            notes.append(Remark(None, message % {"encoding": encoding, "text": sample}))
        return encoding


def open_file(content: bytes) -> Source:
    """What it refuses, no choice could put right."""
    if len(content) > MOST_BYTES:
        raise Unreadable(_("A list can be at most %(count)d MB.") % {"count": MOST_BYTES // 2**20})
    if content.startswith(_OLD_EXCEL):
        raise Unreadable(_("This is an XLS file, or has a password. Save it as XLSX or CSV."))
    if _DOCUMENT.match(content):
        raise Unreadable(_("This kind of file cannot be read. Save it as XLSX or CSV."))
    if content.startswith(_ZIP):
        return Source(sheets=workbook.read_sheets(content))
    return Source(content=content)
