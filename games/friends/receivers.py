"""What friendships do at a block, and when a player leaves, is merged or asks for their data."""

from typing import Any

from django.dispatch import receiver

from foundation.times import write_time
from games.friends import services
from games.friends.models import Friendship
from games.lobby.signals import player_blocked
from players.models import Player
from players.signals import (
    gathering_data,
    guest_merging,
    player_leaving,
    player_suspended,
    player_switched_off,
)


@receiver(player_blocked)
def end_at_a_block(player: Player, blocked: Player, **_: object) -> None:
    services.part(player, blocked)


@receiver([player_switched_off, player_suspended])
def take_back_requests(player: Player, **_: object) -> None:
    services.take_back_requests(player=player)


@receiver(guest_merging)
def keep_guests_friends(guest: Player, into: Player, **_: object) -> None:
    """Requests end with the guest, as challenges do."""
    services.hand_over_friends(guest=guest, into=into)


@receiver(player_leaving)
def forget_friendships(player: Player, **_: object) -> None:
    services.forget(player=player)


@receiver(gathering_data)
def gather_friendships(player: Player, **_: object) -> dict[str, Any]:
    mine = Friendship.objects.filter(player=player).select_related("other").order_by("id")
    return {
        "friendships": [
            {
                "id": str(each.other_id),
                "name": each.other.name,
                "status": each.status,
                "since": write_time(each.since),
            }
            for each in mine
        ]
    }
