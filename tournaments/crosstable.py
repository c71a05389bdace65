"""Lays the regular games out as a grid, each as its row's entrant saw it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q

from tournaments.models import Entrant, Pairing
from tournaments.snapshots import Snapshot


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


Row = dict[Entrant, list[Side]]
_Meetings = dict[tuple[UUID, UUID], list[Side]]


def crosstable(snapshot: Snapshot) -> dict[Entrant, Row]:
    """Rows and columns by seed. A cell has a game for each cycle, and the diagonal has none."""
    regular = (round for round in snapshot.rounds if not round.playoff_stage)
    met = _meetings(pairing for round in regular for pairing in snapshot.pairings_in(round))
    return {entrant: _row(snapshot, entrant, met) for entrant in snapshot.entrants}


def rows_of_seed(snapshots: Sequence[Snapshot], *, seed: int) -> dict[Snapshot, dict[Entrant, Row]]:
    """One row of each crosstable, reading no other games."""
    chosen = {
        snapshot: snapshot.by_seed[seed] for snapshot in snapshots if seed in snapshot.by_seed
    }
    theirs = Q(first__in=chosen.values()) | Q(second__in=chosen.values())
    met = _meetings(Pairing.objects.filter(theirs, playoff=None).in_order())
    return {
        snapshot: {entrant: _row(snapshot, entrant, met)} for snapshot, entrant in chosen.items()
    }


def _meetings(pairings: Iterable[Pairing]) -> _Meetings:
    met: _Meetings = defaultdict(list)
    for pairing in pairings:
        met[pairing.first_id, pairing.second_id].append(Side(pairing, moves_first=True))
        met[pairing.second_id, pairing.first_id].append(Side(pairing, moves_first=False))
    return met


def _row(snapshot: Snapshot, entrant: Entrant, met: _Meetings) -> Row:
    return {opponent: met[entrant.pk, opponent.pk] for opponent in snapshot.entrants}
