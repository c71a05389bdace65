"""What time does to the lobby: windows widen, waits run out, and what is long settled goes."""

import logging
from datetime import datetime, timedelta

from django.db.models import Count, Min, Q
from django.utils import timezone

from foundation import steps
from games.lobby.models import PENDING, Challenge, ChallengeStatus, Seek
from games.lobby.services.matching import match_pool
from games.lobby.services.proposals import settle_all
from players.keys import KEY_LIFETIME

#: Keeps one sweep short. The next one takes the rest.
BATCH = 100

logger = logging.getLogger(__name__)


def sweep() -> None:
    now = timezone.now()
    overdue = Challenge.objects.filter(status=PENDING, expires_at__lte=now).order_by("expires_at")
    if ids := list(overdue.values_list("pk", flat=True)[:BATCH]):
        settle_all(Challenge.objects.filter(pk__in=ids), ChallengeStatus.EXPIRED)

    pending = Seek.objects.filter(status=PENDING)
    pools = pending.values("pool").annotate(size=Count("pk"), due_at=Min("expires_at"))
    for row in pools.filter(Q(size__gt=1) | Q(due_at__lte=now)).order_by("due_at")[:BATCH]:
        try:
            match_pool(row["pool"])
        except Exception:  # one broken pool must not keep everyone else waiting
            logger.exception("Matching seeks failed")


def has_work(by: datetime) -> bool:
    expiring = Challenge.objects.filter(status=PENDING, expires_at__lte=by)
    return expiring.exists() or Seek.objects.filter(status=PENDING).exists()


def forget_settled() -> None:
    """Each outlives its key, so that a retry always finds it."""
    long_ago = timezone.now() - KEY_LIFETIME - timedelta(days=1)
    for model in (Challenge, Seek):
        steps.delete(model.objects.filter(updated_at__lt=long_ago).exclude(status=PENDING))
