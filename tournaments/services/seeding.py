"""Puts the field in order before the start."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import F

from foundation.refusals import Id, read_id
from games.changes import CHANCE
from players import keys
from players.models import Player
from tournaments.models import Action, Entrant, Tournament
from tournaments.reading import get_tournament
from tournaments.services import checks


@transaction.atomic
def shuffle_seeds(*, player: Player, tournament_id: Id, key: str | None = None) -> Tournament:
    id = read_id(tournament_id)
    if keys.claim(player=player, key=key, request=("shuffle_seeds", id), result=id):
        return get_tournament(viewer=player, tournament_id=id)
    with checks.organising(id, player) as change:
        checks.not_started(change.tournament)
        field = list(change.tournament.entrants.all())
        CHANCE.shuffle(field)
        seed(change.tournament, field)
        change.log(Action.SHUFFLED)
    return change.tournament


def seed(tournament: Tournament, field: Sequence[Entrant]) -> None:
    """Number the whole field from 1, in this order."""
    # Seeds must be unique after each row, so the old ones first move out of the way.
    highest = max((entrant.seed for entrant in field), default=0)
    tournament.entrants.update(seed=F("seed") + highest)
    for number, entrant in enumerate(field, start=1):
        entrant.seed = number
    Entrant.objects.bulk_update(field, ["seed"])
