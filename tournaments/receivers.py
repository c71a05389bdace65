"""What tournaments do on hearing from the floors below."""

from typing import Any

from django.dispatch import receiver

from foundation.background import enqueue
from games.models import Match
from games.signals import match_ended
from players.models import Player
from players.signals import gathering_data, player_leaving
from tournaments.changes import Change
from tournaments.reading import tournament_ids
from tournaments.services import accounts, progress
from tournaments.signals import step_due
from tournaments.tasks import advance_tournament


@receiver(match_ended)
def wake_tournament(*, match: Match, **_signal: Any) -> None:
    for tournament_id in tournament_ids([match]).values():
        enqueue(advance_tournament, str(tournament_id))


@receiver(step_due)
def take_step(*, change: Change, **_signal: Any) -> None:
    progress.take_step(change)


@receiver(player_leaving)
def forget_player(*, player: Player, **_signal: Any) -> None:
    accounts.forget(player=player)


@receiver(gathering_data)
def give_data(*, player: Player, **_signal: Any) -> dict[str, Any]:
    return accounts.data_of(player=player)
