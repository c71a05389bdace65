"""Standings and results as CSV that Excel opens correctly, in the reader's language."""

import csv
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from io import StringIO

from django.utils.formats import get_format, number_format
from django.utils.translation import gettext as _

from tournaments import clubs
from tournaments.explanations import explain
from tournaments.models import Pairing
from tournaments.pure.results import Forfeit
from tournaments.snapshots import Snapshot, Standing
from tournaments.wording import entrant_name, tie_name

Cell = str | int | float | None


def standings_csv(snapshot: Snapshot, club: str | None = None) -> bytes:
    """A column that only some tournaments need comes after those that all have."""
    tournament = snapshot.tournament
    columns: dict[str, Callable[[Standing], Cell]] = {
        _("Place"): lambda row: row.place.rank,
        _("Entrant"): lambda row: entrant_name(row.entrant),
        _("Points"): lambda row: row.points,
        _("Played"): lambda row: row.played,
        _("Wins"): lambda row: row.wins,
        "Sonneborn-Berger": lambda row: row.sonneborn_berger,
        _("Note"): explain,
    }
    if any(entrant.club for entrant in snapshot.entrants):
        columns[_("Club or class")] = lambda row: row.entrant.club
        columns[_("Place in the club or class")] = lambda row: row.club_rank
    if tournament.is_swiss:
        columns["Buchholz"] = lambda row: row.buchholz
    if tournament.groups:
        columns[_("Group")] = lambda row: row.entrant.group
        columns[_("Place in the group")] = lambda row: row.place.table_rank
    elif tournament.finalists:
        columns[_("Place before the finals")] = lambda row: row.place.table_rank or row.place.rank
    if tournament.is_in_knockout:
        columns[_("Knock-out round")] = _reached
    standings = clubs.standings(snapshot, club)
    return _csv([list(columns), *([cell(row) for cell in columns.values()] for row in standings)])


def results_csv(snapshot: Snapshot) -> bytes:
    """Points get a column each, as Excel would read "17-5" as a date."""
    tournament, seats = snapshot.tournament, snapshot.tournament.table_size
    names = [_("Moves first"), _("Moves second"), _("Moves third"), _("Moves fourth")]
    points = [_("First's points"), _("Second's points"), _("Third's points"), _("Fourth's points")]
    heading = [_("Round"), _("Playoff stage"), _("Table"), *names[:seats], *points[:seats]]
    heading += [_("Status"), _("Forfeited by")]
    if tournament.groups:
        heading.append(_("Group"))
    if tournament.is_in_knockout:
        heading.append(_("Knock-out round"))
    rows = ([*row, *[None] * (len(heading) - len(row))] for row in _results(snapshot))
    return _csv([heading, *rows])


def _reached(row: Standing) -> str | None:
    return tie_name(row.place.last_tie.slot) if row.place.last_tie else None


def _results(snapshot: Snapshot) -> Iterator[list[Cell]]:
    tournament = snapshot.tournament
    slots: dict[int | None, int] = {playoff.pk: playoff.slot for playoff in snapshot.playoffs}

    def by_seat(*cells: Cell) -> list[Cell]:
        return [*cells, *[None] * (tournament.table_size - len(cells))]

    for round in snapshot.rounds:
        for pairing in snapshot.pairings_in(round):
            row: list[Cell] = [round.number, round.playoff_stage or None, pairing.table]
            row += by_seat(*map(entrant_name, pairing.entrants))
            row += by_seat(*(seat.points for seat in pairing.seating))
            row += [pairing.get_status_display(), _forfeited_by(pairing)]
            slot = slots.get(pairing.playoff_id)
            if tournament.groups:
                row.append(None if slot else pairing.first.group)
            yield [*row, tie_name(slot)] if slot else row
        # A rest scores in a Swiss, so without it the results would not add up to the standings.
        rests_score = tournament.is_swiss and round.is_regular
        for entrant in snapshot.resting_in(round) if rests_score else ():
            scored = by_seat(tournament.plan.max_points)
            yield [round.number, None, None, *by_seat(entrant_name(entrant)), *scored, _("rest")]


def _forfeited_by(pairing: Pairing) -> str:
    if pairing.forfeit == Forfeit.BOTH:
        return _("both")
    return ", ".join(entrant_name(seat.entrant) for seat in pairing.seating if seat.is_absent)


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
