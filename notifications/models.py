"""What a player is told of, and what they have chosen to be told of."""

from datetime import UTC, datetime, timedelta
from uuid import UUID, uuid4

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from foundation import pubsub
from stolik import limits

PLAYER = settings.AUTH_USER_MODEL
_EPOCH = datetime.fromtimestamp(0, UTC)


class Kind(models.TextChoices):
    YOUR_TURN = "YOUR_TURN", _("My turn")
    MATCH_STARTED = "MATCH_STARTED", _("A match has started")
    MATCH_FINISHED = "MATCH_FINISHED", _("A match has ended")
    CHALLENGE = "CHALLENGE", _("A challenge")
    CHALLENGE_ANSWERED = "CHALLENGE_ANSWERED", _("An answer to my challenge")
    DRAW_OFFERED = "DRAW_OFFERED", _("An offer of a draw")
    REMATCH_OFFERED = "REMATCH_OFFERED", _("An offer of a rematch")
    TIME_LOW = "TIME_LOW", _("Time is running low in a slow game")
    TOURNAMENT_GAME_READY = "TOURNAMENT_GAME_READY", _("My tournament game has started")
    TOURNAMENT_GAME_FINISHED = "TOURNAMENT_GAME_FINISHED", _("The result of my tournament game")
    TOURNAMENT_FINISHED = "TOURNAMENT_FINISHED", _("A tournament has ended")
    FRIEND_REQUEST = "FRIEND_REQUEST", _("A friend request")
    FRIEND_ACCEPTED = "FRIEND_ACCEPTED", _("An accepted friend request")


def topic(kind: str, id: UUID) -> str:
    """Such as `match:ID`. An inbox holds one notification on each topic."""
    return f"{kind}:{id}"


def notice(player_id: UUID, topic: str, stamp: datetime) -> pubsub.Notice:
    """Its version is the stamp, in microseconds."""
    version = (stamp - _EPOCH) // timedelta.resolution
    return pubsub.Notice((pubsub.topic("inbox", player_id),), topic, version)


def stamp_of(notice: pubsub.Notice) -> datetime:
    return _EPOCH + notice.version * timedelta.resolution


class Notification(models.Model):
    """It holds no words and no names. `notifications.wording` finds those when it is read."""

    #: A later notification on the topic takes over the row, and gives it a new id.
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    #: Whose it is.
    player = models.ForeignKey(PLAYER, models.CASCADE, related_name="+", db_index=False)
    topic = models.CharField(max_length=50)
    kind = models.CharField(max_length=30, choices=Kind)
    #: Who did it, or the one opponent.
    other = models.ForeignKey(PLAYER, models.CASCADE, related_name="+", null=True)
    game = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    match_id = models.UUIDField(null=True)
    challenge_id = models.UUIDField(null=True)
    tournament = models.ForeignKey(
        "tournaments.Tournament", models.CASCADE, related_name="+", null=True
    )
    #: The player's `stolik.Result`, if it tells of one.
    result = models.CharField(max_length=5, blank=True)
    #: It tells of a start, and stands for the player's first turn too.
    is_first_turn = models.BooleanField(default=False)
    #: It tells of a turn again, in the place of an offer that was taken back.
    follows_offer = models.BooleanField(default=False)
    #: False if the player keeps its kind out of the inbox. It may still be pushed.
    in_inbox = models.BooleanField(default=True)
    #: Also once it is no longer true.
    is_read = models.BooleanField(default=False)
    #: When it stops being true with nobody doing anything, as an offer of a rematch does.
    expires_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(
                name="notification_expiring",
                fields=["expires_at"],
                condition=Q(expires_at__isnull=False, is_read=False),
            )
        ]
        constraints = [
            models.UniqueConstraint(name="one_notification_on_a_topic", fields=["player", "topic"])
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.topic}"


class Setting(models.Model):
    """Where a player gets one kind. With no row, they get it everywhere."""

    player = models.ForeignKey(PLAYER, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=30, choices=Kind)
    inbox = models.BooleanField(default=True)
    push = models.BooleanField(default=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(name="one_setting_for_a_kind", fields=["player", "kind"])
        ]

    def __str__(self) -> str:
        return f"{self.player_id} {self.kind}"
