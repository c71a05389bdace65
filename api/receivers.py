"""What the API does when a lower layer tells of a change."""

from django.dispatch import receiver

from api.models import KeyedRequest
from foundation import steps
from players.models import Player
from players.signals import player_leaving


@receiver(player_leaving)
def forget_answers(player: Player, **_kwargs: object) -> None:
    steps.delete(KeyedRequest.objects.filter(player_id=player.pk))
