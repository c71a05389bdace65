"""Writes, or clears away, the pairings of a large schedule a few hundred at a time."""

from collections.abc import Sequence

from django.db.models import Exists, OuterRef

from foundation import statements, steps
from tournaments.models import Pairing, PairingStatus, Round, Tournament, TournamentStatus


def write_some(tournament: Tournament) -> bool:
    """False if none was left."""
    unwritten = tournament.rounds.filter(unwritten__isnull=False)
    rounds = first_rounds(list(unwritten[:10]))
    if rounds:
        write_pairings(tournament, rounds)
        unwritten.filter(pk__in=[round.pk for round in rounds]).update(unwritten=None)
    return bool(rounds)


def first_rounds(rounds: Sequence[Round]) -> Sequence[Round]:
    """As many as one step takes."""
    games = 0
    for count, round in enumerate(rounds):
        games += len(round.unwritten or ())
        if games > steps.ROWS:
            return rounds[: max(1, count)]
    return rounds


def write_pairings(tournament: Tournament, rounds: Sequence[Round]) -> None:
    ids = dict(tournament.entrants.values_list("seed", "pk"))
    pairings = [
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
    ]
    statements.insert_many(pairings)


def clear_cancelled() -> None:
    """Remove the games that large cancelled tournaments never played."""
    cancelled = Tournament.objects.filter(status=TournamentStatus.CANCELLED)
    pending = Pairing.objects.filter(status=PairingStatus.PENDING)
    for tournament in cancelled.filter(Exists(pending.filter(tournament=OuterRef("pk")))):
        left = pending.filter(tournament=tournament)
        steps.delete(left.filter(version=0))
        left.update(status=PairingStatus.VOID)  # these had a result once, so the log names them
