"""Standings and results as CSV that Excel opens correctly, in the reader's language."""

import csv
import unicodedata
from collections.abc import Iterable, Iterator
from io import StringIO

from django.utils.formats import get_format, number_format
from django.utils.translation import gettext as _

from tournaments import clubs
from tournaments.explanations import explain
from tournaments.pure.results import Forfeit
from tournaments.snapshots import Snapshot
from tournaments.wording import entrant_name

Cell = str | int | float | None


def standings_csv(snapshot: Snapshot, club: str | None = None) -> bytes:
    has_clubs = any(entrant.club for entrant in snapshot.entrants)
    heading = [_("Place"), _("Entrant"), _("Points"), _("Played"), _("Wins"), "Sonneborn-Berger"]
    rows = (
        [
            s.place.rank,
            entrant_name(s.entrant),
            s.points,
            s.played,
            s.wins,
            s.sonneborn_berger,
            explain(s),
            *((s.entrant.club, s.club_rank) if has_clubs else ()),
        ]
        for s in clubs.standings(snapshot, club)
    )
    of_clubs = [_("Club or class"), _("Place in the club or class")] if has_clubs else []
    return _csv([[*heading, _("Note"), *of_clubs], *rows])


def results_csv(snapshot: Snapshot) -> bytes:
    heading = [_("Round"), _("Playoff stage"), _("Table"), _("Moves first"), _("Moves second")]
    heading += [_("First's points"), _("Second's points"), _("Status"), _("Forfeited by")]
    return _csv([heading, *_results(snapshot)])


def _results(snapshot: Snapshot) -> Iterator[list[Cell]]:
    for round in snapshot.rounds:
        for pairing in snapshot.pairings_in(round):
            first, second = entrant_name(pairing.first), entrant_name(pairing.second)
            absent = {Forfeit.FIRST: first, Forfeit.SECOND: second, Forfeit.BOTH: _("both")}
            # Points get a column each, as Excel would read "17-5" as a date.
            yield [
                *(round.number, round.playoff_stage or None, pairing.table),
                *(first, second, pairing.first_points, pairing.second_points),
                pairing.get_status_display(),
                absent[Forfeit(pairing.forfeit)] if pairing.forfeit else None,
            ]


def _csv(rows: Iterable[Iterable[Cell]]) -> bytes:
    """Excel needs the byte-order mark, and semicolons where the comma is the decimal mark."""
    text = StringIO()
    separator = ";" if get_format("DECIMAL_SEPARATOR") == "," else ","
    csv.writer(text, delimiter=separator).writerows(map(_formula_safe, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _formula_safe(cell: Cell) -> Cell:
    """Text that a spreadsheet cannot take for a formula, even if it splits at the wrong mark."""
    if isinstance(cell, float):
        return number_format(cell, decimal_pos=0 if cell.is_integer() else 1)
    if not isinstance(cell, str):
        return cell
    safe, at_start = [], True
    for character in cell:
        plain = unicodedata.normalize("NFKC", character)
        safe.append(f"'{character}" if at_start and plain in ("=", "+", "-", "@") else character)
        at_start = plain in (",", ";") or (at_start and plain in (" ", '"'))
    return "".join(safe)
