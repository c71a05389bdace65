"""The ways in which a player asks for a match, and whom they will not meet."""

from collections.abc import Collection
from typing import ClassVar, Self
from uuid import UUID, uuid4

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from foundation import pubsub
from games.lobby.signals import challenge_settled
from games.models import Match, WithTerms
from games.models.with_terms import OfInstalledGames

PLAYER = settings.AUTH_USER_MODEL
PENDING = "PENDING"


class ChallengeStatus(models.TextChoices):
    PENDING = "PENDING"
    ACCEPTED = "ACCEPTED"
    DECLINED = "DECLINED"
    CANCELLED = "CANCELLED"
    EXPIRED = "EXPIRED"


class SeekStatus(models.TextChoices):
    PENDING = "PENDING"
    MATCHED = "MATCHED"
    CANCELLED = "CANCELLED"
    EXPIRED = "EXPIRED"


class Proposal(WithTerms):
    """A wish for a match on certain terms. It is pending until it is settled, once and for good."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    status = models.CharField(max_length=10, default=PENDING)
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now, db_index=True)
    expires_at = models.DateTimeField()

    objects: ClassVar[OfInstalledGames[Self]] = OfInstalledGames()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self.id)

    @property
    def is_pending(self) -> bool:
        return self.status == PENDING

    @property
    def parties(self) -> Collection[UUID]:
        """The ids of the players who may see it."""
        raise NotImplementedError

    def notice(self) -> pubsub.Notice:
        topics = tuple(pubsub.topic("lobby", player) for player in self.parties)
        return pubsub.Notice(topics, str(self.pk), version=1 if self.is_pending else 2)

    def settle(self, status: str, match: Match | None = None) -> Self:
        """The caller holds this row's lock, and has seen that it is pending."""
        self.status, self.match, self.updated_at = status, match, timezone.now()
        self.save(update_fields=["status", "match", "updated_at"])
        pubsub.publish(self.notice())
        return self


class Challenge(Proposal):
    """In its match the challenger has seat 0."""

    challenger = models.ForeignKey(PLAYER, models.CASCADE, related_name="+", db_index=False)
    opponent = models.ForeignKey(PLAYER, models.CASCADE, related_name="+", db_index=False)
    first_seat = models.PositiveSmallIntegerField(null=True)
    is_private = models.BooleanField(default=False)
    may_be_rated = models.BooleanField(default=True, db_default=True)
    #: For its match, which keeps it secret.
    given_seed = models.PositiveIntegerField(null=True)

    class Meta:
        indexes = [
            models.Index(name="challenge_due", fields=["status", "expires_at"]),
            models.Index(name="challenge_sent", fields=["challenger", "status"]),
            models.Index(name="challenge_received", fields=["opponent", "status"]),
        ]
        constraints = [
            models.CheckConstraint(
                name="nobody_challenges_themselves", condition=~Q(challenger=F("opponent"))
            )
        ]

    @property
    def parties(self) -> Collection[UUID]:
        return (self.challenger_id, self.opponent_id)

    def settle(self, status: str, match: Match | None = None) -> Self:
        super().settle(status, match)
        challenge_settled.send(Challenge, challenge=self)
        return self


class Seek(Proposal):
    """A request to be matched with anyone of like strength."""

    player = models.ForeignKey(PLAYER, models.CASCADE, related_name="+")
    rating = models.IntegerField()
    #: The same for all seeks that may meet.
    pool = models.UUIDField()
    #: The bot to play if nobody has come by `expires_at`. Without one the seek expires then.
    bot_level = models.CharField(max_length=10, blank=True)

    class Meta:
        indexes = [models.Index(name="seek_by_pool", fields=["status", "pool"])]
        constraints = [
            models.UniqueConstraint(
                name="one_pending_seek_for_a_game",
                fields=["player", "game"],
                condition=Q(status=PENDING),
            )
        ]

    @property
    def parties(self) -> Collection[UUID]:
        return (self.player_id,)


class Block(models.Model):
    """It keeps the two apart, whichever of them asks."""

    player = models.ForeignKey(PLAYER, models.CASCADE, related_name="+", db_index=False)
    blocked = models.ForeignKey(PLAYER, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_block_of_a_player", fields=["player", "blocked"]),
            models.CheckConstraint(
                name="nobody_blocks_themselves", condition=~Q(player=F("blocked"))
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player_id} blocks {self.blocked_id}"
