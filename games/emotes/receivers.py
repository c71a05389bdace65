"""What becomes of muted matches when a player leaves, is merged or asks for their data."""

from typing import Any

from django.dispatch import receiver

from games.emotes import muting
from games.emotes.models import MutedMatch
from players.models import Player
from players.signals import gathering_data, guest_merging, player_leaving


@receiver(guest_merging)
def keep_guests_mutes(guest: Player, into: Player, **_: object) -> None:
    muting.hand_over(guest=guest, into=into)


@receiver(player_leaving)
def forget_mutes(player: Player, **_: object) -> None:
    MutedMatch.objects.filter(player=player).delete()


@receiver(gathering_data)
def gather_mutes(player: Player, **_: object) -> dict[str, Any]:
    return {"mutedMatchIds": list(map(str, muting.muted_match_ids(player=player)))}
