"""Finds the games whose reported results wait for the organiser."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import F

from tournaments.models import PairingStatus, ReportStatus, ResultReport
from tournaments.slips import Slip
from tournaments.snapshots import Snapshot


def waiting_games(snapshots: Sequence[Snapshot]) -> list[Slip]:
    """Each with its waiting reports, the longest waiting first. The snapshots share a loader."""
    reports = list(
        ResultReport.objects.filter(
            pairing__tournament__in=[each.tournament for each in snapshots],
            pairing__status=PairingStatus.PENDING,
            pairing_version=F("pairing__version"),
            is_dismissed=False,
        ).select_related("pairing__round")
    )
    if not reports:
        return []
    whole = set(snapshots[0].with_entrants(report.pairing for report in reports))
    games: dict[UUID, Slip] = {}
    for report in reports:
        if report.pairing in whole and report.status is ReportStatus.WAITING:
            games.setdefault(report.pairing_id, Slip(report.pairing, [])).reports.append(report)
    return list(games.values())
