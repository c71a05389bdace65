"""A player whom the organiser lets run one tournament."""

from django.db import models

from players.models import Player


class Helper(models.Model):
    tournament = models.ForeignKey(
        "tournaments.Tournament", models.CASCADE, related_name="helpers", db_index=False
    )
    player = models.ForeignKey(Player, models.PROTECT, related_name="helping")

    class Meta:
        ordering = ["id"]
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(name="a_player_helps_once", fields=["tournament", "player"])
        ]

    def __str__(self) -> str:
        return f"{self.player_id} helps with {self.tournament_id}"
