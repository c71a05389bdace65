"""The preview's choices of how to read a list. An empty one stands for the guess."""

from dataclasses import replace
from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.http import QueryDict
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from tournaments.admin.import_draft import Draft
from tournaments.importer import encodings
from tournaments.importer.choices import EACH_CELL, NO_COLUMN, Choices, Column, Columns
from tournaments.importer.entrant_list import EntrantList
from tournaments.importer.rows import width_of
from tournaments.importer.text import SEPARATORS


class ChoicesForm(forms.Form):
    def __init__(self, draft: Draft, found: EntrantList, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self._chosen, self._found = draft.choices, found
        source = draft.source
        if len(source.sheets) > 1:
            self._offer("sheet", _("Sheet"), {title: title for title in source.sheets})
        if source.content:
            self._offer("encoding", _("Encoding"), _encodings(source.content))
        if not source.sheets:
            self._offer("separator", _("Separator"), SEPARATORS)
        if found.entries:
            rows = {row.line: f"{row.line}: {row.excerpt}" for row in found.rows}
            self._offer("first_row", _("First entrant"), rows)
            self._offer("last_row", _("Last entrant"), rows)
            self._offer_columns()

    def choices(self) -> Choices:
        if not self.is_valid():
            raise BadRequest
        given = {name: value or None for name, value in self.cleaned_data.items()}
        choices = Choices(given.get("encoding"), given.get("separator"), given.get("sheet"))
        if choices.sheet not in (self._chosen.sheet, self._found.read_with.sheet):
            return choices  # the rows and columns were those of another sheet
        first, last = (given.get(name) for name in ("first_row", "last_row"))
        return replace(
            choices,
            first_row=first and int(first),
            last_row=last and int(last),
            name_columns=self._name_columns(given.get("name_column"), given.get("surname_column")),
            club_column=_column(given.get("club_column")),
            rating_column=_column(given.get("rating_column")),
        )

    def _offer(self, name: str, label: str, options: dict[Any, Any]) -> None:
        chosen, used = getattr(self._chosen, name), getattr(self._found.read_with, name)
        self._add(name, label, options, chosen, used)

    def _offer_columns(self) -> None:
        found = self._found
        rows = [row for row in found.rows if row.line >= (found.read_with.first_row or 0)]
        columns: dict[Any, str] = {}
        for at in range(width_of(found.rows)):
            title = found.heading.cell(at) if found.heading else ""
            value = next(filter(None, (row.cell(at) for row in rows)), "")
            text = Truncator(" – ".join(filter(None, (title, value)))).chars(40)
            columns[at] = f"{at + 1}: {text}"
        chosen, used = _pair(self._chosen.name_columns), _pair(found.read_with.name_columns)
        options = {**columns, EACH_CELL: _("Each cell is a name")}
        self._add("name_column", _("Column of the name"), options, chosen[0], used[0])
        if len(columns) > 1:
            options = {NO_COLUMN: _("Nothing"), **columns}
            label = _("Join to it, such as the surname")
            self._add("surname_column", label, options, chosen[1], used[1])
            if found.read_with.name_columns != EACH_CELL:
                self._offer_detail("club_column", _("Column of the club or class"), options)
                self._offer_detail("rating_column", _("Column of the rating"), options)

    def _offer_detail(self, name: str, label: str, options: dict[Any, str]) -> None:
        chosen, used = getattr(self._chosen, name), getattr(self._found.read_with, name)
        self._add(name, label, options, chosen, NO_COLUMN if used is None else used)

    def _add(self, name: str, label: str, options: dict[Any, Any], chosen: Any, used: Any) -> None:
        automatic = _("Automatic")
        if chosen is None and used in options:
            automatic = _("%(guess)s (automatic)") % {"guess": options[used]}
        self.fields[name] = forms.ChoiceField(
            label=label, choices=[("", automatic), *options.items()], initial=chosen, required=False
        )

    def _name_columns(self, first: str | None, second: str | None) -> Columns | None:
        if not first and (not second or self._chosen.name_columns):
            return None
        first = first or str(_pair(self._found.read_with.name_columns)[0] or 0)
        if first == EACH_CELL:
            return EACH_CELL
        joined = [first] if second in (None, NO_COLUMN, first) else [first, second]
        return tuple(int(column) for column in joined if column)


def _column(value: str | None) -> Column | None:
    if value is None:
        return None
    return NO_COLUMN if value == NO_COLUMN else int(value)


def _pair(columns: Columns | None) -> tuple[int | str | None, int | str | None]:
    """Columns as the values of the two fields."""
    if not columns:
        return None, None
    if columns == EACH_CELL:
        return EACH_CELL, NO_COLUMN
    return columns[0], columns[1] if len(columns) > 1 else NO_COLUMN


def _encodings(content: bytes) -> dict[str, str]:
    """Each with what it makes of the file, so that nobody needs to know their names."""
    options = {}
    for name, script in encodings.ENCODINGS.items():
        sample = "" if name.startswith("utf-16") else encodings.sample(content, name)
        options[name] = f"{sample} – {script}, {name}" if sample else f"{script}, {name}"
    return options
