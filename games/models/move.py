"""A move that was played."""

from django.db import models

from stolik import Played, limits


class Move(models.Model):
    pk = models.CompositePrimaryKey("match_id", "number")
    match = models.ForeignKey("games.Match", models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    #: Canonical and whole, so it may hold a secret. Show it through `Match.shown`.
    notation = models.CharField(max_length=limits.NOTATION_LENGTH)
    played_at = models.DateTimeField()

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return f"{self.match_id} #{self.number}"

    @property
    def played(self) -> Played:
        return Played(self.number, self.seat, self.notation)
