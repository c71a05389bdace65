"""Webhooks, and each message that is owed to one."""

from uuid import uuid4

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from foundation.addresses import URL_LENGTH


class Event(models.TextChoices):
    """The values are what a payload's `type` says."""

    YOUR_TURN = "match.your_turn", _("your turn")
    CHALLENGE = "challenge.received", _("challenge")
    MATCH_FINISHED = "match.finished", _("match finished")
    TOURNAMENT_GAME_READY = "tournament.game_ready", _("tournament game ready")
    TOURNAMENT_FINISHED = "tournament.finished", _("tournament finished")
    TEST = "webhook.test", _("test")
    MATCH_STARTED = "match.started", _("match started")
    CHALLENGE_ANSWERED = "challenge.answered", _("challenge answered")
    DRAW_OFFERED = "match.draw_offered", _("draw offered")
    REMATCH_OFFERED = "match.rematch_offered", _("rematch offered")
    TIME_LOW = "match.time_low", _("time low")
    TOURNAMENT_GAME_FINISHED = "tournament.game_finished", _("tournament game finished")
    FRIEND_REQUEST = "friend.requested", _("friend request")
    FRIEND_ACCEPTED = "friend.accepted", _("friend request accepted")
    PLAYER_DELETED = "player.deleted", _("player deleted")


#: For a webhook that names none. It never grows, as a receiver may choke on what it does not know.
DEFAULT_EVENTS = (
    Event.YOUR_TURN,
    Event.CHALLENGE,
    Event.MATCH_FINISHED,
    Event.TOURNAMENT_GAME_READY,
    Event.TOURNAMENT_FINISHED,
)


class DeliveryStatus(models.TextChoices):
    PENDING = "PENDING", _("waiting")
    DELIVERED = "DELIVERED", _("delivered")
    FAILED = "FAILED", _("failed")


class Webhook(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", verbose_name=_("owner")
    )
    #: With an app it covers those who signed in through that app, and without one its owner.
    app = models.ForeignKey(
        "oauth2_provider.Application",
        models.CASCADE,
        null=True,
        related_name="+",
        verbose_name=_("app"),
    )
    url = models.URLField(max_length=URL_LENGTH)
    #: Kept as it is, because every delivery is signed with it.
    secret = models.CharField(max_length=100)
    #: Values of `Event`, parted by spaces.
    events = models.CharField(_("events"), max_length=300)
    #: It hears of a turn only once the player is not watching the match.
    skips_watched_turns = models.BooleanField(
        _("skips watched turns"), default=False, db_default=False
    )
    is_active = models.BooleanField(_("active"), default=True)
    #: Whether its last deliveries failed or were slow.
    is_ailing = models.BooleanField(_("failing or slow"), default=False)
    #: One worker at a time sends to a webhook. If it dies, another takes over after this.
    busy_until = models.DateTimeField(null=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now, db_index=True)

    class Meta:
        verbose_name = _("webhook")
        verbose_name_plural = _("webhooks")

    def __str__(self) -> str:
        return str(self.id)[:8]


class Delivery(models.Model):
    #: Sent as `webhook-id`, the same at every attempt.
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    #: With no constraint, so that deleting a webhook can never fail a move that is writing to it.
    webhook = models.ForeignKey(
        Webhook,
        models.CASCADE,
        related_name="deliveries",
        db_constraint=False,
        db_index=False,
        verbose_name=_("webhook"),
    )
    #: Whom it is about. Null for a test.
    player_id = models.UUIDField(null=True)
    event = models.CharField(_("event"), max_length=40, choices=Event)
    payload = models.TextField(_("payload"))
    status = models.CharField(_("status"), max_length=10, choices=DeliveryStatus, default="PENDING")
    attempts = models.PositiveSmallIntegerField(_("attempts"), default=0)
    #: Of the last attempt: an HTTP status, or a word from `outbound.Fault`.
    result = models.CharField(_("last result"), max_length=30, blank=True)
    due_at = models.DateTimeField(_("next attempt"), null=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("delivery")
        verbose_name_plural = _("deliveries")
        indexes = [
            models.Index(name="delivery_by_age", fields=["created_at", "id"]),
            models.Index(name="delivery_by_webhook", fields=["webhook", "created_at", "id"]),
            models.Index(
                name="delivery_due", fields=["webhook", "due_at"], condition=Q(due_at__isnull=False)
            ),
        ]
        constraints = [
            models.CheckConstraint(
                name="delivery_is_due_while_pending",
                condition=Q(status="PENDING", due_at__isnull=False)
                | (~Q(status="PENDING") & Q(due_at=None)),
            )
        ]

    def __str__(self) -> str:
        return f"{self.event} {str(self.id)[:8]}"
