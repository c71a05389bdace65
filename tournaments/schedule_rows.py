"""Writes, or clears away, the pairings of a large schedule a few hundred at a time.

The change that draws or cancels it sets `has_rows_to_write`. `tournaments.changes` then calls
`write_some` after the commit, and again before any other change.
"""

from collections.abc import Sequence

from foundation import steps
from tournaments.models import Pairing, PairingStatus, Round, Tournament


def write_some(tournament: Tournament) -> bool:
    """One step, under the tournament's lock. False if nothing was left to do."""
    if tournament.is_cancelled:
        return _clear_some(tournament)
    unwritten = tournament.rounds.filter(unwritten__isnull=False)
    rounds = first_rounds(list(unwritten[:50]))
    write_pairings(tournament, rounds)
    return unwritten.filter(pk__in=[round.pk for round in rounds]).update(unwritten=None) > 0


def first_rounds(rounds: Sequence[Round]) -> Sequence[Round]:
    """As many as one step takes."""
    games = 0
    for count, round in enumerate(rounds):
        games += len(round.unwritten or ())
        if games > steps.ROWS:
            return rounds[:count]
    return rounds


def write_pairings(tournament: Tournament, rounds: Sequence[Round]) -> None:
    ids = dict(tournament.entrants.values_list("seed", "pk"))
    Pairing.objects.bulk_create(
        Pairing(
            tournament_id=tournament.pk,
            round_id=round.pk,
            table=table,
            playoff_id=playoff,
            first_id=ids[first],
            second_id=ids[second],
        )
        for round in rounds
        for table, (playoff, first, second) in enumerate(round.unwritten or (), start=1)
    )


def _clear_some(tournament: Tournament) -> bool:
    """A game that the log speaks of is kept, as void."""
    ids = list(tournament.pairings.open().values_list("pk", flat=True)[: 2 * steps.ROWS])
    some = Pairing.objects.filter(pk__in=ids)
    some.filter(version=0).delete()
    some.update(status=PairingStatus.VOID)
    return bool(ids)
