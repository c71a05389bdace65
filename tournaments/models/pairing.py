"""One game of a tournament, with its present result. Earlier results are in the audit log."""

from typing import Self
from uuid import uuid4

from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from games.models import Match
from games.registry import GAMES
from tournaments.models.entrant import Entrant
from tournaments.models.round import Playoff, Round
from tournaments.pure.results import Forfeit, Result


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

    def of(self, entrant: Entrant) -> Self:
        return self.filter(Q(first=entrant) | Q(second=entrant))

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
    #: Moves first, and online sits in seat 0.
    first = models.ForeignKey(Entrant, models.CASCADE, related_name="+", db_index=False)
    second = models.ForeignKey(Entrant, models.CASCADE, related_name="+", db_index=False)
    status = models.CharField(max_length=10, choices=PairingStatus, default="PENDING")
    match = models.OneToOneField(Match, models.PROTECT, related_name="pairing", null=True)

    #: How many results it has had.
    version = models.PositiveIntegerField(default=0)
    first_points = models.PositiveSmallIntegerField(null=True)
    second_points = models.PositiveSmallIntegerField(null=True)
    forfeit = models.CharField(max_length=6, blank=True)

    objects = PairingQuerySet.as_manager()

    RESULT_FIELDS = ("status", "version", "first_points", "second_points", "forfeit")

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(name="pairing_by_status", fields=["status", "tournament", "round"]),
            models.Index(name="pairing_by_first", fields=["first", "status", "round"]),
            models.Index(name="pairing_by_second", fields=["second", "status", "round"]),
        ]
        constraints = [
            models.UniqueConstraint(name="one_pairing_at_a_table", fields=["round", "table"]),
            models.CheckConstraint(name="nobody_meets_themselves", condition=~Q(first=F("second"))),
            models.CheckConstraint(
                name="a_pairing_has_the_result_that_its_status_says",
                condition=Q(status="VOID")
                | Q(status="PENDING", first_points=None, second_points=None, match=None)
                | Q(status="PLAYING", first_points=None, second_points=None, match__isnull=False)
                | (
                    Q(first_points__isnull=False, second_points__isnull=False)
                    & (Q(status="PLAYED", forfeit="") | Q(status="FORFEITED") & ~Q(forfeit=""))
                ),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.first} – {self.second}"

    @property
    def entrants(self) -> list[Entrant]:
        return [self.first, self.second]

    @property
    def is_open(self) -> bool:
        return self.status in OPEN

    @property
    def is_void(self) -> bool:
        return self.status == PairingStatus.VOID

    @property
    def result(self) -> Result | None:
        """A void pairing keeps the result that it had, which no longer counts."""
        if self.first_points is None or self.second_points is None:
            return None
        forfeit = Forfeit(self.forfeit) if self.forfeit else None
        return Result((self.first_points, self.second_points), forfeit)

    def take(self, result: Result) -> None:
        """Fill in `RESULT_FIELDS`, without saving."""
        self.status = PairingStatus.FORFEITED if result.forfeit else PairingStatus.PLAYED
        self.version += 1
        self.first_points, self.second_points = result.points
        self.forfeit = result.forfeit or ""

    def reopen(self) -> None:
        """Empty `RESULT_FIELDS`, without saving."""
        self.status, self.forfeit = PairingStatus.PENDING, ""
        self.version += 1
        self.first_points = self.second_points = None
