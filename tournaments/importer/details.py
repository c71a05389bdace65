"""Finds and reads what a list says beside each name: a club or class, and a rating."""

import re
from dataclasses import replace
from decimal import Decimal

from django.utils.translation import gettext as _

from foundation.text import fold, searchable
from tournaments.importer import headings, words
from tournaments.importer.choices import EACH_CELL, Choices, Column
from tournaments.importer.layout import Layout
from tournaments.importer.rows import Remark, Row, mostly, width_of

#: Such as 5a, 3 B and VIIc.
_SCHOOL_CLASS = re.compile(r"(kl\.? ?|klasa )?(1?\d ?[A-Za-z]|[IVX]{1,4}( [A-Za-z]|[a-h]))")
_RATING = re.compile(r"([0-9][ ,.'’][0-9]{3}|[0-9]{1,4})([.,][0-9]{1,2})?")
_SCIENTIFIC = re.compile(r"[0-9]([.,][0-9]+)?e\+?0?[0-3]")


def with_columns(choices: Choices, layout: Layout, rows: list[Row], notes: list[Remark]) -> Choices:
    """The choices, with guesses for the columns of the club and the rating where there are any."""
    if layout.name_columns == EACH_CELL or not layout.body:
        return replace(choices, club_column=None, rating_column=None)
    # The layout may have dropped a heading whose word for the name it does not know.
    above = [row for row in rows if row.line < layout.body[0].line]
    heading = layout.heading or (above[-1] if above else Row(0, []))
    club, rating = choices.club_column, choices.rating_column
    used = {*layout.name_columns, club, rating}
    free = [at for at in range(width_of(layout.body)) if at not in used]
    if club is None:
        club = _headed_club(heading, layout.body, free, notes)
    if club is None and not layout.heading:
        club = _school_class(layout.body, free, notes)
    if rating is None:
        rating = _headed_rating(heading, layout.body, free)
    return replace(choices, club_column=club, rating_column=rating)


def cell_in(row: Row, column: Column | None) -> str:
    cell = row.cell(column) if isinstance(column, int) else ""
    return "" if searchable(cell.strip("-–—_.? ")) in ("", *words.NOTHING) else cell


def rating_in(cell: str) -> int | None:
    """Without its fraction. It is 0 for no rating, as lists write it, and None if unreadable."""
    text = searchable(cell) or "0"
    if _SCIENTIFIC.fullmatch(text):
        return int(Decimal(text.replace(",", ".")))
    found = _RATING.fullmatch(text)
    return int(re.sub("[^0-9]", "", found[1])) if found else None


def _headed_club(heading: Row, body: list[Row], free: list[int], notes: list[Remark]) -> int | None:
    """Of a school and a class, the school, unless everyone is from the same one."""
    beside = words.BESIDE_A_CLUB.union(*words.CLUBS)
    headed = [at for kind in words.CLUBS for at in headings.columns_headed(heading, kind, beside)]
    clubs = {at: {fold(cell_in(row, at)) for row in body} - {""} for at in headed if at in free}
    filled = [at for at in clubs if clubs[at]]
    column = max(filled, key=lambda at: len(clubs[at]) > 1, default=None)
    if column is not None and len(filled) > 1:
        message = _("The club or class was read from “%(text)s”. You can choose another column.")
        notes.append(Remark(heading.line, message % {"text": heading.cell(column)}))
    return column


def _school_class(body: list[Row], free: list[int], notes: list[Remark]) -> int | None:
    for at in free:
        if mostly(_SCHOOL_CLASS.fullmatch(row.cell(at)) for row in body):
            message = _("Column %(column)d was read as the class.")
            notes.append(Remark(None, message % {"column": at + 1}))
            return at
    return None


def _headed_rating(heading: Row, body: list[Row], free: list[int]) -> int | None:
    for at in headings.columns_headed(heading, words.RATING, words.BESIDE_A_RATING):
        ratings = {rating_in(cell_in(row, at)) for row in body} - {0}
        # "Ranking" is Polish for a rating, but may as well head places, of which 1 is the best.
        are_small = all(rating and rating <= max(100, len(body)) for rating in ratings)
        are_places = are_small and searchable(heading.cell(at)) == "ranking"
        if at in free and ratings and not are_places:
            return at
    return None
