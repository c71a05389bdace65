"""What ratings do when a match ends, and when a player leaves or asks for their data."""

from typing import Any

from django.dispatch import receiver

from games.models import Match
from games.ratings.models import Rating
from games.ratings.services import rate_match
from games.signals import match_ended
from players.models import Player
from players.signals import gathering_data, player_leaving


@receiver(match_ended)
def rate(match: Match, **_: object) -> None:
    rate_match(match=match)


@receiver(player_leaving)
def forget_ratings(player: Player, **_: object) -> None:
    Rating.objects.filter(player=player).delete()


@receiver(gathering_data)
def gather_ratings(player: Player, **_: object) -> dict[str, Any]:
    mine = Rating.objects.filter(player=player).order_by("game")
    return {
        "ratings": [{"game": r.game, "rating": r.value, "deviation": r.deviation} for r in mine]
    }
