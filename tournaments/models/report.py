"""A result that someone has sent from a score slip. It counts only once it is accepted."""

from enum import StrEnum
from uuid import uuid4

from django.db import models
from django.utils import timezone

from tournaments.models.pairing import COUNTED, Pairing
from tournaments.pure.results import Result


class ReportStatus(StrEnum):
    WAITING = "WAITING"
    ACCEPTED = "ACCEPTED"
    DISMISSED = "DISMISSED"
    SUPERSEDED = "SUPERSEDED"


def seating_of(pairing: Pairing) -> str:
    """Changes whenever the game's entrants or their order do."""
    return " ".join(entrant.pk.hex for entrant in pairing.entrants)


class ResultReport(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="reports")
    #: The pairing as it was reported on. If either has changed, the report no longer waits.
    pairing_version = models.PositiveIntegerField()
    seating = models.TextField()
    #: As `Result.dump` gives it.
    reported = models.JSONField()
    reported_at = models.DateTimeField(default=timezone.now)
    is_dismissed = models.BooleanField(default=False)

    class Meta:
        ordering = ["reported_at", "id"]
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.pairing_id}: {self.reported}"

    @property
    def result(self) -> Result:
        return Result.load(self.reported)

    @property
    def status(self) -> ReportStatus:
        """Follows from the pairing, so a result that is typed in settles its reports too."""
        pairing = self.pairing
        if self.seating != seating_of(pairing):
            return ReportStatus.SUPERSEDED
        if pairing.status in COUNTED and pairing.result == self._with_leavers():
            return ReportStatus.ACCEPTED
        if self.is_dismissed:
            return ReportStatus.DISMISSED
        is_current = pairing.is_open and pairing.version == self.pairing_version
        return ReportStatus.WAITING if is_current else ReportStatus.SUPERSEDED

    def _with_leavers(self) -> Result:
        """At a larger table, whoever has withdrawn since is absent from the result it becomes."""
        seats, result = self.pairing.seating, self.result
        leavers = {seat.index for seat in seats if seat.has_left and len(seats) > 2}
        return Result(result.points, result.absent | leavers)
