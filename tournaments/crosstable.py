"""Lays the regular games out as a grid, each as its row's entrant saw it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import permutations
from uuid import UUID

from tournaments.models import Entrant, Pairing, Seat
from tournaments.snapshots import Snapshot


@dataclass(frozen=True, slots=True)
class Side:
    """A game from one entrant's side, against one of the others at the table."""

    pairing: Pairing
    own: Seat
    opponent: Seat

    @property
    def moves_first(self) -> bool:
        """Before this opponent."""
        return self.own.index < self.opponent.index

    @property
    def points(self) -> int | None:
        return self.own.points

    @property
    def opponent_points(self) -> int | None:
        return self.opponent.points


Row = dict[Entrant, list[Side]]
_Meetings = dict[tuple[UUID, UUID], list[Side]]


def crosstable(snapshot: Snapshot) -> dict[Entrant, Row]:
    """Rows and columns by seed. A cell has a game for each cycle, and the diagonal has none."""
    snapshot.spend(len(snapshot.entrants) ** 2 // 2)
    regular = (round for round in snapshot.rounds if round.is_regular)
    met = _meetings(pairing for round in regular for pairing in snapshot.pairings_in(round))
    return {entrant: _row(snapshot, entrant, met) for entrant in snapshot.entrants}


def rows_of_seed(snapshots: Sequence[Snapshot], *, seed: int) -> dict[Snapshot, dict[Entrant, Row]]:
    """One row of each crosstable, reading no other games. The snapshots share their queries."""
    chosen = {
        snapshot: snapshot.by_seed[seed] for snapshot in snapshots if seed in snapshot.by_seed
    }
    theirs = Pairing.objects.of(*chosen.values()).regular().in_order()
    met = _meetings(snapshots[0].with_entrants(theirs))
    return {
        snapshot: {entrant: _row(snapshot, entrant, met)} for snapshot, entrant in chosen.items()
    }


def _meetings(pairings: Iterable[Pairing]) -> _Meetings:
    met: _Meetings = defaultdict(list)
    for pairing in pairings:
        for own, opponent in permutations(pairing.seating, 2):
            met[own.entrant_id, opponent.entrant_id].append(Side(pairing, own, opponent))
    return met


def _row(snapshot: Snapshot, entrant: Entrant, met: _Meetings) -> Row:
    return {opponent: met.get((entrant.pk, opponent.pk), []) for opponent in snapshot.entrants}
