"""Crosstables for pages and paper: a grid for each round robin, and a Swiss by its rounds.

Cells come as HTML, as a template takes seconds over the 16,384 of a full field."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from string import ascii_lowercase
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from tournaments.crosstable import Side, crosstable
from tournaments.loading import grouped
from tournaments.models import Pairing, Round, Seat, TournamentFormat
from tournaments.snapshots import Snapshot, Standing
from tournaments.wording import group_name, plain_name

#: More columns could not be read on one page, so paper has them in blocks.
_OPPONENTS_ON_PAPER, _SWISS_SEATS_ON_PAPER = 30, 32
_UNPLAYED = '<span class="unplayed">·</span>'


class Column(NamedTuple):
    number: int
    title: str


class Row(NamedTuple):
    #: By which the columns or cells name its entrant.
    number: int
    standing: Standing
    cells: Sequence[str]

    @property
    def html(self) -> SafeString:
        return mark_safe("".join(self.cells))

    @property
    def rank(self) -> int | None:
        """By these games, whatever happens in the finals."""
        return self.standing.place.table_rank or self.standing.place.rank


@dataclass(frozen=True)
class Grid:
    title: str | None
    columns: Sequence[Column]
    rows: Sequence[Row]

    def blocks(self, most_columns: int) -> Iterator["Grid"]:
        count = -(-len(self.columns) // most_columns)
        for index in range(count):
            part = slice(*(len(self.columns) * end // count for end in (index, index + 1)))
            rows = [row._replace(cells=row.cells[part]) for row in self.rows]
            yield Grid(self.title, self.columns[part], rows)


def shown_crosstable(snapshot: Snapshot, *, on_paper: bool = False) -> list[Grid]:
    """A knock-out has none."""
    tournament = snapshot.tournament
    if tournament.format == TournamentFormat.KNOCKOUT:
        return []
    if tournament.is_swiss:
        grids, columns = [_by_rounds(snapshot)], _SWISS_SEATS_ON_PAPER // tournament.table_size
    else:
        grids, columns = list(_by_groups(snapshot)), _OPPONENTS_ON_PAPER
    return [block for grid in grids for block in grid.blocks(columns)] if on_paper else grids


def _by_groups(snapshot: Snapshot) -> Iterator[Grid]:
    standings = {standing.entrant: standing for standing in snapshot.standings}
    met = crosstable(snapshot)
    for group, field in sorted(grouped((each.group or 0, each) for each in met).items()):
        yield Grid(
            group_name(group) if group else None,
            [Column(entrant.seed, plain_name(entrant)) for entrant in field],
            [
                Row(each.seed, standings[each], [_meetings(met[each][other]) for other in field])
                for each in field
            ],
        )


def _meetings(sides: list[Side]) -> str:
    return f"<td>{''.join(map(_game, sides))}</td>" if sides else '<td class="self"></td>'


def _game(side: Side) -> str:
    if side.points is None or side.opponent_points is None:
        return _UNPLAYED
    has_won = side.points > side.opponent_points
    style = "void" if side.pairing.is_void else "won" if has_won else ""
    star = "*" if side.pairing.forfeit else ""
    return f'<span class="{style}">{side.points}–{side.opponent_points}{star}</span>'


def _by_rounds(snapshot: Snapshot) -> Grid:
    """Best first, and an opponent is named by the number of their row."""
    last = len(snapshot.entrants) + 1
    standings = sorted(snapshot.standings, key=lambda s: s.place.table_rank or s.place.rank or last)
    numbers = {row.entrant.seed: number for number, row in enumerate(standings, start=1)}
    rounds = [round for round in snapshot.rounds if round.is_regular]
    columns = [_round(snapshot, round, numbers) for round in rounds]
    return Grid(
        None,
        [Column(each.number, _("Round %(number)d") % {"number": each.number}) for each in rounds],
        [
            Row(numbers[row.entrant.seed], row, [cells[row.entrant.seed] for cells in columns])
            for row in standings
        ],
    )


def _round(snapshot: Snapshot, round: Round, numbers: Mapping[int, int]) -> Mapping[int, str]:
    """Its cells, by seed."""
    cells: dict[int, str] = defaultdict(lambda: '<td class="unplayed">–</td>')
    rest = format_html("<td>{} <b>{}</b></td>", _("rest"), snapshot.tournament.plan.max_points)
    cells.update(dict.fromkeys(round.resting_seeds, rest))
    for pairing in snapshot.pairings_in(round):
        cells.update({seat.entrant.seed: _seat(pairing, seat, numbers) for seat in pairing.seating})
    return cells


def _seat(pairing: Pairing, own: Seat, numbers: Mapping[int, int]) -> str:
    others = ",".join(str(numbers[seat.entrant.seed]) for seat in pairing.seating if seat != own)
    result = pairing.result
    star = "*" if result and (result.is_walkover or own.is_absent) else ""
    style = ' class="void"' if pairing.is_void else ""
    points = "·" if own.points is None else own.points
    return f"<td{style}>{others}<i>{ascii_lowercase[own.index]}</i><b>{points}{star}</b></td>"
