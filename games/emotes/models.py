"""A match whose emotes a player does not want. Emotes themselves are never stored."""

from django.conf import settings
from django.db import models


class MutedMatch(models.Model):
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    match = models.ForeignKey("games.Match", models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_mute_of_a_match", fields=["player", "match"])
        ]

    def __str__(self) -> str:
        return f"{self.player_id} mutes {self.match_id}"
