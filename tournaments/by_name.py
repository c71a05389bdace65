"""A round's pairings by name, so that each entrant can find their table."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from foundation.alphabet import alphabetical
from tournaments.models import Entrant, Pairing, Round
from tournaments.snapshots import Snapshot
from tournaments.wording import entrant_name


@dataclass(frozen=True)
class RoundEntrant:
    entrant: Entrant
    #: Both None if they have no game.
    table: int | None = None
    seat: int | None = None
    opponents: list[Entrant] = field(default_factory=list)
    is_resting: bool = False
    is_excused: bool = False


def by_name(snapshot: Snapshot, round: Round, pairings: Iterable[Pairing]) -> list[RoundEntrant]:
    """In the reader's alphabet. Whoever has a void game is listed with none, unless they left."""
    idle = [RoundEntrant(entrant, is_resting=True) for entrant in snapshot.resting_in(round)]
    if round.is_regular:
        excused = (each for each in snapshot.entrants if round.number in each.excused_rounds)
        idle += [RoundEntrant(each, is_excused=True) for each in excused if not each.withdrawal]
    seated = []
    for pairing in pairings:
        for seat, entrant in enumerate(at_table := pairing.entrants):
            if not pairing.is_void:
                opponents = [other for other in at_table if other is not entrant]
                seated.append(RoundEntrant(entrant, pairing.table, seat, opponents))
            elif not entrant.withdrawal:
                idle.insert(0, RoundEntrant(entrant))
    lines = {line.entrant.pk: line for line in (*idle, *seated)}
    return sorted(lines.values(), key=lambda line: alphabetical(entrant_name(line.entrant)))
