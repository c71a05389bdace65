"""The review of a finished match."""

from django.db import models


class Review(models.Model):
    """The row is made when someone first asks, and a worker fills it."""

    match = models.OneToOneField("games.Match", models.CASCADE, primary_key=True, related_name="+")
    #: One entry for each move reviewed, as the game's `review` gives them.
    entries = models.JSONField(null=True)
    #: When the sweep should ask a worker again. Null once the review is ready, or has failed.
    due_at = models.DateTimeField(null=True, db_index=True)

    def __str__(self) -> str:
        return str(self.match_id)

    @property
    def has_failed(self) -> bool:
        return self.due_at is None and self.entries is None
