"""A place at a match, and who sits there."""

import hashlib
import secrets

from django.conf import settings
from django.db import models


class Seat(models.Model):
    match = models.ForeignKey("games.Match", models.CASCADE, related_name="seats", db_index=False)
    index = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="seats", null=True
    )
    #: `SALT:TEXT`. Show it through `Match.revealed_secret`.
    secret = models.CharField(max_length=200, blank=True)
    commitment = models.CharField(max_length=64, blank=True)
    points = models.PositiveSmallIntegerField(null=True)
    #: A `stolik.Result`. Empty until the match has finished.
    result = models.CharField(max_length=5, blank=True, default="", db_default="")
    rating_before = models.IntegerField(null=True)
    rating_after = models.IntegerField(null=True)

    class Meta:
        ordering = ["index"]
        constraints = [
            models.UniqueConstraint(name="one_seat_for_an_index", fields=["match", "index"]),
            models.UniqueConstraint(name="one_seat_for_a_player", fields=["match", "player"]),
        ]

    def __str__(self) -> str:
        return f"{self.match_id} seat {self.index}"

    def commit_to(self, text: str) -> None:
        self.secret = f"{secrets.token_hex(16)}:{text}"
        self.commitment = hashlib.sha256(self.secret.encode()).hexdigest()
        self.save(update_fields=["secret", "commitment"])
