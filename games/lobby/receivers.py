"""What the lobby does when a player leaves or asks for their data."""

from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from games.lobby import reading
from games.lobby.models import Block, ChallengeStatus, Proposal, Seek, SeekStatus
from games.lobby.services.proposals import settle_all
from players.models import Player
from players.signals import gathering_data, player_leaving


@receiver(player_leaving)
def leave_lobby(player: Player, **_: object) -> None:
    settle_all(reading.my_seeks(player=player), SeekStatus.CANCELLED)
    settle_all(reading.my_challenges(player=player, incoming=False), ChallengeStatus.CANCELLED)
    settle_all(reading.my_challenges(player=player, incoming=True), ChallengeStatus.DECLINED)
    Block.objects.filter(Q(player=player) | Q(blocked=player)).delete()


@receiver(gathering_data)
def gather_lobby(player: Player, **_: object) -> dict[str, Any]:
    """Who has blocked the player is other people's data, and is left out."""
    return {
        "challenges": [
            {**_describe(sent), "challenger": sent.challenger.name, "opponent": sent.opponent.name}
            for sent in reading.challenges_of(player)
        ],
        "seeks": list(map(_describe, Seek.objects.filter(player=player).order_by("-created_at"))),
        "blockedPlayers": [
            {"id": str(block.blocked_id), "name": block.blocked.name}
            for block in reading.my_blocks(player=player)
        ],
    }


def _describe(proposal: Proposal) -> dict[str, Any]:
    return {
        "id": str(proposal.pk),
        "game": proposal.game,
        "status": proposal.status,
        "matchId": str(proposal.match_id) if proposal.match_id else None,
        "createdAt": proposal.created_at.isoformat(),
    }
