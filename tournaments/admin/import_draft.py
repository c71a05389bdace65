"""A list on its way through the preview. The page carries it, so each tab has its own."""

import base64
from dataclasses import asdict, dataclass, field

from django.core import signing
from django.http import QueryDict
from django.utils.translation import gettext as _

from tournaments.importer.choices import Choices, Edits
from tournaments.importer.entrant_list import EntrantList, Entry, read
from tournaments.importer.rows import Row, Unreadable
from tournaments.importer.source import Source
from tournaments.importer.workbook import guess_sheet
from tournaments.models import Tournament

#: With the names beside it, a draft has to fit in a request.
_MOST_PACKED = 1_500_000


@dataclass
class Draft:
    source: Source
    choices: Choices = field(default_factory=Choices)
    edits: dict[str, Edits] = field(default_factory=dict)  # by the sheet's title, if any

    def read(self, tournament: Tournament) -> EntrantList:
        return read(self.source, tournament, self.choices, self._edits())

    def take_edits(self, shown: list[Entry], posted: QueryDict) -> None:
        """Keep what the organiser changed in the rows that the page showed."""
        edits, ticked = self._edits(), set(posted.getlist("take"))
        for entry in shown:
            key = entry.row.key
            name = posted.get(f"name-{key}", entry.name).strip()
            if name != entry.name:
                edits.names[key] = name
            club = posted.get(f"club-{key}", entry.club).strip()
            if club != entry.club:
                edits.clubs[key] = club
            if (key in ticked) != entry.is_taken:
                edits.taken[key] = key in ticked

    def pack(self) -> str:
        state = asdict(self)
        state["source"]["content"] = base64.b64encode(self.source.content).decode()
        packed = signing.dumps(state, salt=__name__, compress=True)
        if len(packed) > _MOST_PACKED:
            raise Unreadable(_("This file is too large. Copy the list to a new one."))
        return packed

    @classmethod
    def unpack(cls, packed: str) -> "Draft":
        try:
            state = signing.loads(packed, salt=__name__)
        except signing.BadSignature:
            raise Unreadable(_("This preview is out of date. Give the list again.")) from None
        source, choices = state["source"], state["choices"]
        sheets = {title: [Row(*row) for row in rows] for title, rows in source["sheets"].items()}
        if isinstance(choices["name_columns"], list):
            choices["name_columns"] = tuple(choices["name_columns"])
        return cls(
            Source(base64.b64decode(source["content"]), sheets, source["typed"]),
            Choices(**choices),
            {sheet: Edits(**edits) for sheet, edits in state["edits"].items()},
        )

    def _edits(self) -> Edits:
        sheet = self.source.sheets and (self.choices.sheet or guess_sheet(self.source.sheets))
        return self.edits.setdefault(sheet or "", Edits())
