"""Writes, or clears away, the pairings of a large schedule a few hundred at a time."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Exists, OuterRef

from foundation import statements, steps
from tournaments.models import Pairing, PairingStatus, Round, Seat, Tournament, TournamentStatus

#: A game is a row, and so is each of its seats.
GAMES_IN_A_STEP = steps.ROWS // 2


def write_some(tournament: Tournament) -> bool:
    """False if none was left."""
    games: list[tuple[Round, Sequence[Any]]] = []
    for round in tournament.rounds.filter(unwritten__isnull=False)[:10]:
        unwritten, room = round.unwritten or [], GAMES_IN_A_STEP - len(games)
        games += [(round, game) for game in unwritten[:room]]
        Round.objects.filter(pk=round.pk).update(unwritten=unwritten[room:] or None)
        if len(games) == GAMES_IN_A_STEP:
            break
    if games:
        write_pairings(tournament, games)
    return bool(games)


def write_pairings(tournament: Tournament, games: Sequence[tuple[Round, Sequence[Any]]]) -> None:
    """Each game is as in `Round.unwritten`."""
    playing = tournament.entrants.filter(
        seed__in={seed for _round, game in games for seed in game[2:]}
    )
    ids = dict(playing.values_list("seed", "pk"))
    pairings, seats = [], []
    for round, (table, playoff, *seeds) in games:
        pairing = Pairing(
            tournament_id=tournament.pk, round_id=round.pk, table=table, playoff_id=playoff
        )
        pairings.append(pairing)
        seats += [
            Seat(pairing_id=pairing.pk, round_id=round.pk, index=index, entrant_id=ids[seed])
            for index, seed in enumerate(seeds)
        ]
    statements.insert_many(pairings)
    statements.insert_many(seats)


def delete_some(tournament: Tournament) -> bool:
    """Clear away the schedule of a tournament whose entries are open again. False if it is gone."""
    if ids := list(tournament.pairings.values_list("pk", flat=True)[:GAMES_IN_A_STEP]):
        Pairing.objects.filter(pk__in=ids).delete()
        return True
    tournament.rounds.all().delete()
    tournament.playoffs.all().delete()
    return False


def clear_cancelled() -> None:
    """Remove the games that large cancelled tournaments never played."""
    cancelled = Tournament.objects.filter(status=TournamentStatus.CANCELLED)
    pending = Pairing.objects.filter(status=PairingStatus.PENDING)
    for tournament in cancelled.filter(Exists(pending.filter(tournament=OuterRef("pk")))):
        left = pending.filter(tournament=tournament)
        steps.delete(left.filter(version=0))
        left.update(status=PairingStatus.VOID)  # these had a result once, so the log names them
