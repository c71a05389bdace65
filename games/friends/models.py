"""How one player stands with another."""

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone

PLAYER = settings.AUTH_USER_MODEL


class FriendshipStatus(models.TextChoices):
    #: Never stored: such players have no row.
    NONE = "NONE"
    SENT = "SENT"
    RECEIVED = "RECEIVED"
    FRIENDS = "FRIENDS"


REQUESTS = (FriendshipStatus.SENT, FriendshipStatus.RECEIVED)


class Friendship(models.Model):
    """One player's side of a friendship or a request. The other has a row of their own, unless
    they have blocked the sender, who must not find that out."""

    player = models.ForeignKey(PLAYER, models.CASCADE, related_name="+", db_index=False)
    other = models.ForeignKey(PLAYER, models.CASCADE, related_name="+")
    status = models.CharField(max_length=10, choices=FriendshipStatus)
    since = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(name="friendship_by_age", fields=["status", "since"])]
        constraints = [
            models.UniqueConstraint(name="one_friendship_of_a_pair", fields=["player", "other"]),
            models.CheckConstraint(
                name="nobody_befriends_themselves", condition=~Q(player=F("other"))
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player_id} {self.status} {self.other_id}"
