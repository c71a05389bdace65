"""One game of a tournament, with its seats and its result. Earlier results are in the audit log."""

from functools import cached_property
from typing import Self
from uuid import uuid4

from django.db import models
from django.db.models import Count, Exists, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.db.models.lookups import LessThan
from django.utils.translation import gettext_lazy as _

from foundation import statements
from games.models import Match
from games.registry import GAMES
from tournaments.models.entrant import Entrant
from tournaments.models.round import Playoff, Round
from tournaments.pure.results import Result


class PairingStatus(models.TextChoices):
    PENDING = "PENDING", _("to be played")
    PLAYING = "PLAYING", _("being played")
    PLAYED = "PLAYED", _("played")
    FORFEITED = "FORFEITED", _("forfeited")
    VOID = "VOID", _("void")


OPEN = (PairingStatus.PENDING, PairingStatus.PLAYING)
COUNTED = (PairingStatus.PLAYED, PairingStatus.FORFEITED)


class PairingQuerySet(models.QuerySet["Pairing"]):
    def open(self) -> Self:
        return self.filter(status__in=OPEN)

    def regular(self) -> Self:
        return self.filter(playoff=None)

    def of(self, *entrants: Entrant) -> Self:
        return self.filter(pk__in=Seat.objects.filter(entrant__in=entrants).values("pairing"))

    def scored(self) -> Self:
        """Those that have a result, void ones too."""
        return self.filter(Exists(_own_seats().filter(points__isnull=False)))

    def walkovers(self) -> Self:
        """Those to which fewer than two came."""
        present = _own_seats().filter(is_absent=False).order_by().values("pairing")
        count = Subquery(present.annotate(count=Count("pk")).values("count"))
        return self.filter(LessThan(Coalesce(count, 0), 2))

    def awaiting_collection(self) -> Self:
        """Those whose match has ended, and whose tournament has not yet heard of it."""
        ended = self.filter(status=PairingStatus.PLAYING, match__ended_at__isnull=False)
        return ended.filter(match__game__in=list(GAMES))

    def in_order(self) -> Self:
        return self.order_by("round_id", "table")


class Pairing(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    tournament = models.ForeignKey(
        "tournaments.Tournament", models.CASCADE, related_name="pairings"
    )
    round = models.ForeignKey(Round, models.CASCADE, related_name="pairings", db_index=False)
    table = models.PositiveSmallIntegerField()
    #: Null for a regular game.
    playoff = models.ForeignKey(Playoff, models.CASCADE, related_name="pairings", null=True)
    status = models.CharField(max_length=10, choices=PairingStatus, default="PENDING")
    match = models.OneToOneField(Match, models.PROTECT, related_name="pairing", null=True)
    #: How many results it has had.
    version = models.PositiveIntegerField(default=0)
    #: What undoing its last correction would bring back, as `Result.dump` gives it.
    replaced_result = models.JSONField(null=True)

    objects = PairingQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        indexes = [models.Index(name="pairing_by_status", fields=["status", "tournament", "round"])]
        constraints = [
            models.UniqueConstraint(name="one_pairing_at_a_table", fields=["round", "table"]),
            models.CheckConstraint(
                name="a_pairing_has_the_match_that_its_status_says",
                condition=Q(status="PENDING", match=None)
                | Q(status="PLAYING", match__isnull=False)
                | Q(status__in=["PLAYED", "FORFEITED", "VOID"]),
            ),
        ]

    def __str__(self) -> str:
        return " – ".join(map(str, self.entrants))

    @cached_property
    def seating(self) -> list["Seat"]:
        """`Snapshot.with_entrants` fills it in for many pairings at once."""
        return list(self.seats.select_related("entrant__player"))

    @property
    def entrants(self) -> list[Entrant]:
        """In the order of play, which online is that of the match's seats."""
        return [seat.entrant for seat in self.seating]

    @property
    def first(self) -> Entrant:
        return self.seating[0].entrant

    @property
    def second(self) -> Entrant:
        return self.seating[1].entrant

    @property
    def first_points(self) -> int | None:
        return self.seating[0].points

    @property
    def second_points(self) -> int | None:
        return self.seating[1].points

    @property
    def forfeit(self) -> str:
        result = self.result
        return (result.forfeit or "") if result else ""

    @property
    def is_open(self) -> bool:
        return self.status in OPEN

    @property
    def is_void(self) -> bool:
        return self.status == PairingStatus.VOID

    @property
    def result(self) -> Result | None:
        """A void pairing keeps the result that it had, which no longer counts."""
        points = tuple(seat.points for seat in self.seating if seat.points is not None)
        return Result(points, self.absent_seats) if points else None

    @property
    def absent_seats(self) -> frozenset[int]:
        """At a table of three or four, a leaver is absent before the others have a result."""
        return frozenset(seat.index for seat in self.seating if seat.is_absent)

    def take(self, result: Result) -> None:
        """Without saving."""
        if not self.is_void:
            self.status = PairingStatus.FORFEITED if result.is_walkover else PairingStatus.PLAYED
        self.version += 1
        for seat, points in zip(self.seating, result.points, strict=True):
            seat.points, seat.is_absent = points, seat.index in result.absent

    def reopen(self) -> None:
        """Drop its result and its match, without saving."""
        if not self.is_void:
            self.status = PairingStatus.PENDING
        self.version += 1
        self.match = None
        for seat in self.seating:
            seat.points, seat.is_absent = None, False

    def save_result(self) -> None:
        self.save(update_fields=["status", "version", "match", "replaced_result"])
        for seat in self.seating:
            statements.update(seat, ("points", "is_absent", "has_left"))


class Seat(models.Model):
    """One entrant's place in one game."""

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="seats", db_index=False)
    #: From 0, which moves first.
    index = models.PositiveSmallIntegerField()
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="seats")
    #: The pairing's, so that an entrant's next game is one step down an index.
    round = models.ForeignKey(
        Round, models.DO_NOTHING, related_name="+", db_constraint=False, db_index=False
    )
    points = models.PositiveSmallIntegerField(null=True)
    #: They forfeit the game.
    is_absent = models.BooleanField(default=False)
    #: They withdrew while the game had no result.
    has_left = models.BooleanField(default=False)

    class Meta:
        ordering = ["index"]
        default_permissions = ()
        indexes = [
            models.Index(
                name="seat_unplayed", fields=["entrant", "round"], condition=Q(points=None)
            )
        ]
        constraints = [
            models.UniqueConstraint(name="one_entrant_in_a_seat", fields=["pairing", "index"])
        ]

    def __str__(self) -> str:
        return f"{self.pairing_id} seat {self.index}"


def _own_seats() -> models.QuerySet[Seat]:
    return Seat.objects.filter(pairing=OuterRef("pk"))
