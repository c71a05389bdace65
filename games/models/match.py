"""A match as it stands, and the questions that can be asked of it. `games.changes` writes it."""

from datetime import UTC, datetime, timedelta
from hashlib import sha256
from typing import Any, Self
from uuid import uuid4

from django.db import models
from django.db.models import (
    Case,
    Exists,
    Expression,
    ExpressionWrapper,
    F,
    OuterRef,
    Prefetch,
    Q,
    Value,
    When,
)
from django.db.models.functions import Cast, Coalesce
from django.db.models.lookups import Exact
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games import invites
from games.models.move import Move
from games.models.seat import Seat
from games.models.with_terms import WithTerms
from players import spaces
from players.models import Player
from players.spaces import InSpace
from stolik import AnyGame, Result, View, limits


class MatchStatus(models.TextChoices):
    OPEN = "OPEN", _("open")
    ACTIVE = "ACTIVE", _("in play")
    FINISHED = "FINISHED", _("finished")
    ABORTED = "ABORTED", _("aborted")


REMATCH_OFFER_SECONDS = 600
UNFINISHED = (MatchStatus.OPEN, MatchStatus.ACTIVE)
_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)

SEATS_WITH_PLAYERS = Seat.objects.select_related("player").only(
    *(field.name for field in Seat._meta.concrete_fields),
    *(f"player__{name}" for name in Player.SEATED_FIELDS),
)


def visible_to(viewer: Player | None, prefix: str = "") -> Q:
    """`Match.is_visible_to`, as a condition on matches, or on rows that reach one by `prefix`."""
    public = Q((f"{prefix}is_private", False)) & spaces.in_space_of(viewer, prefix)
    if viewer is None:
        return public
    app_id = spaces.app_served_by(viewer)
    theirs = Q(player=viewer) if app_id is None else Q(player__made_by=app_id)
    return public | Q(Exists(Seat.objects.filter(theirs, match=OuterRef(f"{prefix}pk"))))


def in_statistics(prefix: str = "") -> Q:
    """The condition that every total has: a seeded match, or one with hints, is only practice."""
    return Q((f"{prefix}given_seed__isnull", True), (f"{prefix}has_hints", False))


def _my_bit() -> Expression:
    """1 if the seat that `played_by` has joined is to move, and otherwise 0."""
    seat: Any = F("seats__index")
    bit = Cast("to_move_bits", models.IntegerField()).bitrightshift(seat).bitand(1)
    return ExpressionWrapper(bit, models.IntegerField())


class MatchQuerySet(models.QuerySet["Match"]):
    def with_seats(self) -> Self:
        return self.prefetch_related(Prefetch("seats", SEATS_WITH_PLAYERS.all(), to_attr="seating"))

    def in_service(self) -> Self:
        return self.filter(set_aside_at=None)

    def visible_to(self, viewer: Player | None) -> Self:
        return self.filter(visible_to(viewer))

    def played_by(self, player: Player, *, on_turn: bool | None = None) -> Self:
        mine = self.filter(seats__player=player)
        if on_turn is None:
            return mine
        return mine.alias(my_bit=_my_bit()).filter(my_bit=int(on_turn))

    def unfinished(self) -> Self:
        return self.narrowed_to(*UNFINISHED)

    def narrowed_to(self, *statuses: MatchStatus) -> Self:
        """Filter a player's matches by status. The cast hides the index on status, with which
        SQLite would go through everyone's."""
        return self.alias(state_name=Cast("status", models.TextField())).filter(
            state_name__in=statuses
        )

    def newest_first(self) -> Self:
        return self.order_by("-created_at", "-id")

    def most_urgent_first(self) -> Self:
        """Follows `played_by`. No key is ever null, so that a cursor can hold them all."""
        urgency = Case(
            When(Exact(_my_bit(), 1), then=0),
            When(status=MatchStatus.ACTIVE, then=1),
            When(status=MatchStatus.OPEN, then=2),
            default=3,
        )
        return self.annotate(
            urgency=urgency,
            soonest=Coalesce("due_at", Value(_LONG_AGO)),
            latest=Coalesce("ended_at", "created_at"),
        ).order_by("urgency", "soonest", "-latest", "-id")


class Match(WithTerms, InSpace):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    status = models.CharField(_("status"), max_length=10, choices=MatchStatus, default="OPEN")
    version = models.PositiveIntegerField(default=0)
    is_private = models.BooleanField(pgettext_lazy("match", "private"), default=False)
    is_rated = models.BooleanField(_("rated"), default=False)
    #: False if it was agreed to be unrated. `is_rated` is decided at the start.
    may_be_rated = models.BooleanField(default=True, db_default=True)
    #: Such a match cannot be aborted by its players, and staying away forfeits it.
    in_tournament = models.BooleanField(_("in a tournament"), default=False)
    #: Null for a match that began with every seat taken.
    invite_code = models.CharField(max_length=invites.CODE_LENGTH, null=True)  # noqa: DJ001
    first_seat = models.PositiveSmallIntegerField()
    #: It fixes all that the server draws, so it is a secret. Show it through `revealed_given_seed`.
    given_seed = models.PositiveIntegerField(null=True)
    has_hints = models.BooleanField(_("hints given"), default=False, db_default=False)

    #: `Game.dump()`, secrets included. Null until the match starts.
    state = models.JSONField(null=True)
    # Copied from the state, for queries.
    move_count = models.PositiveIntegerField(_("moves"), default=0)
    to_move_bits = models.PositiveSmallIntegerField(default=0)
    end_reason = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    winner = models.PositiveSmallIntegerField(null=True)
    aborted_by = models.PositiveSmallIntegerField(null=True)

    #: What each seat had in hand at `clocks_set_at`. Moving that moment on gives time back.
    seconds_left = models.JSONField(default=list)
    clocks_set_at = models.DateTimeField(null=True)
    #: When an open match expires, or the first running clock runs out.
    due_at = models.DateTimeField(null=True)
    #: While a bot is to move: when the sweep should take its task for lost.
    bot_due_at = models.DateTimeField(null=True)
    #: While a bot is to move: the id of a person who is still in the match, if any is.
    bot_waiter = models.UUIDField(null=True)
    #: Of the seats on turn: those who have not been told of it yet, as they were watching, and
    #: those who have been warned that their time is low.
    untold_bits = models.PositiveSmallIntegerField(default=0, db_default=0)
    warned_bits = models.PositiveSmallIntegerField(default=0, db_default=0)
    #: Since when the server cannot work on it, and the kind of the error. See `games.set_aside`.
    set_aside_at = models.DateTimeField(_("set aside"), null=True)
    set_aside_for = models.CharField(max_length=100, null=True)  # noqa: DJ001

    draw_offers = models.JSONField(default=list)
    rematch_offers = models.JSONField(default=list)
    #: `{"by": seat, "offers": seats}`: of a draw while it is in play, and of a rematch afterwards.
    declined_offer = models.JSONField(null=True)
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    created_at = models.DateTimeField(_("created"), default=timezone.now)
    started_at = models.DateTimeField(_("started"), null=True)
    updated_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(pgettext_lazy("match", "ended"), null=True)

    objects = MatchQuerySet.as_manager()

    #: The latest move, if it came with this copy of the match. That spares a reader a query.
    move_just_played: Move | None = None

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        indexes = [
            models.Index(name="match_by_age", fields=["created_at", "id"]),
            models.Index(name="match_by_space", fields=["space", "created_at", "id"]),
            models.Index(name="match_by_status", fields=["status", "space", "created_at", "id"]),
            models.Index(name="match_due", fields=["due_at"], condition=Q(due_at__isnull=False)),
            models.Index(
                name="match_bot_due", fields=["bot_due_at"], condition=Q(bot_due_at__isnull=False)
            ),
            models.Index(
                name="match_bot_waiter",
                fields=["bot_waiter", "bot_due_at"],
                condition=Q(bot_waiter__isnull=False),
            ),
            models.Index(name="match_untold", fields=["id"], condition=Q(untold_bits__gt=0)),
            models.Index(
                name="match_set_aside",
                fields=["set_aside_at"],
                condition=Q(set_aside_at__isnull=False),
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                name="one_match_for_a_code",
                fields=["invite_code"],
                condition=Q(invite_code__isnull=False),
            ),
            models.CheckConstraint(
                name="match_is_due_until_it_ends",
                condition=Q(status__in=UNFINISHED, due_at__isnull=False, ended_at=None)
                | Q(status__in=["FINISHED", "ABORTED"], due_at=None, ended_at__isnull=False),
            ),
            models.CheckConstraint(
                name="someone_moves_while_a_match_is_active",
                condition=Q(status="ACTIVE", to_move_bits__gt=0)
                | (~Q(status="ACTIVE") & Q(to_move_bits=0)),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_game_display()} {str(self.id)[:8]}"

    @cached_property
    def seating(self) -> list[Seat]:
        """The seats in order, with their players. `with_seats()` loads it for many matches."""
        return list(SEATS_WITH_PLAYERS.filter(match=self))

    @cached_property
    def position(self) -> AnyGame | None:
        """The whole game, secrets included. What leaves the server comes from `view()`."""
        terms = self.terms
        return None if self.state is None else terms.game.load(terms.rules, self.state)

    @property
    def is_over(self) -> bool:
        return self.ended_at is not None

    @property
    def players(self) -> list[Player]:
        return [seat.player for seat in self.seating if seat.player]

    @property
    def people(self) -> list[Player]:
        """The players that are not the server's own bots."""
        return [player for player in self.players if not player.bot_level]

    @property
    def to_move(self) -> list[int]:
        return [seat for seat in range(len(self.seconds_left)) if self.to_move_bits >> seat & 1]

    @property
    def deadline(self) -> datetime | None:
        return self.due_at if self.status == MatchStatus.ACTIVE else None

    @property
    def expires_at(self) -> datetime | None:
        return self.due_at if self.status == MatchStatus.OPEN else None

    def seat_of(self, player: Player | None) -> int | None:
        if player is None:
            return None
        return next((seat.index for seat in self.seating if seat.player_id == player.pk), None)

    def is_visible_to(self, viewer: Player | None) -> bool:
        """An app's server watches every match of the players that it made."""
        if not self.is_private and self.is_in_space_of(viewer):
            return True
        return any(player == viewer or spaces.is_made_by(viewer, player) for player in self.players)

    def view(self, seat: int | None) -> View | None:
        return self.position.view(seat) if self.position else None

    def shown(self, move: Move, seat: int | None) -> str:
        """A move's notation, as a seat or a spectator may read it."""
        if self.is_over or not self.position:
            return move.notation
        return self.position.shown(move.played, seat)

    @property
    def winners(self) -> list[int]:
        return [seat.index for seat in self.seating if seat.result == Result.WON]

    @property
    def seed_commitment(self) -> str | None:
        seed = self.position and self.position.seed
        return sha256(seed.encode()).hexdigest() if seed else None

    @property
    def revealed_seed(self) -> str | None:
        return (self.position.seed or None) if self.is_over and self.position else None

    @property
    def is_seeded(self) -> bool:
        return self.given_seed is not None

    @property
    def revealed_given_seed(self) -> int | None:
        return self.given_seed if self.is_over else None

    def is_out(self, seat: int) -> bool:
        return self.position is not None and seat not in self.position.still_in

    def exit_reason(self, seat: int) -> str | None:
        exits = self.position.exits if self.position else ()
        return next((exit.reason for exit in exits if exit.seat == seat), None)

    def revealed_secret(self, seat: int) -> str | None:
        return (self.seating[seat].secret or None) if self.is_over else None

    @property
    def rematch_offers_expire_at(self) -> datetime | None:
        """Offers lapse, so that nobody is drawn into a match long after they have gone."""
        if not self.rematch_offers or self.rematch_id:
            return None
        seconds = max(REMATCH_OFFER_SECONDS, self.terms.clock.at_start)
        return self.updated_at + timedelta(seconds=seconds)

    def standing_rematch_offers(self, now: datetime) -> list[int]:
        expiry = self.rematch_offers_expire_at
        return [] if expiry and expiry < now else list(self.rematch_offers)

    def seat_deadline(self, seat: int) -> datetime | None:
        if self.clocks_set_at is None or not self.to_move_bits >> seat & 1:
            return None
        return self.clocks_set_at + timedelta(seconds=self.seconds_left[seat])

    def remaining_seconds(self, seat: int, now: datetime) -> float:
        deadline = self.seat_deadline(seat)
        if deadline is None:
            return float(self.seconds_left[seat])
        return max(0.0, (deadline - now).total_seconds())
