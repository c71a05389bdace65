"""Lays the regular games out as a grid, each as its row's entrant saw it."""

from collections import defaultdict
from dataclasses import dataclass
from uuid import UUID

from tournaments.models import Entrant, Pairing
from tournaments.sheets import Sheet


@dataclass(frozen=True, slots=True)
class Side:
    """A game from one entrant's side."""

    pairing: Pairing
    moves_first: bool

    @property
    def points(self) -> int | None:
        return self.pairing.first_points if self.moves_first else self.pairing.second_points

    @property
    def opponent_points(self) -> int | None:
        return self.pairing.second_points if self.moves_first else self.pairing.first_points


def crosstable(sheet: Sheet) -> dict[Entrant, dict[Entrant, list[Side]]]:
    """Rows and columns by seed. A cell has a game for each cycle, and the diagonal has none."""
    met: dict[tuple[UUID, UUID], list[Side]] = defaultdict(list)
    for round in sheet.rounds:
        for pairing in sheet.pairings_in(round) if not round.playoff_stage else ():
            met[pairing.first_id, pairing.second_id].append(Side(pairing, moves_first=True))
            met[pairing.second_id, pairing.first_id].append(Side(pairing, moves_first=False))
    field = sheet.entrants
    return {row: {column: met[row.pk, column.pk] for column in field} for row in field}
