"""Gives running clocks back the time during which the service was down.

The service counts as up while both a web process and the sweep run: without the first nobody can
move, and without the second no bot is sure to.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import DateTimeField, DurationField, ExpressionWrapper, F, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from games.models import Heartbeat, Match, MatchStatus

#: How often web processes report, and how often the sweep runs.
BEAT_SECONDS = 0.5
#: A longer silence is an outage.
GAP = timedelta(seconds=3)


def report_web_alive() -> None:
    now = timezone.now()
    if not Heartbeat.objects.update(web_at=Greatest("web_at", Value(now))):
        Heartbeat.objects.get_or_create(pk=1, defaults={"web_at": now, "served_at": now})


def beat() -> datetime | None:
    """The sweep's beat. Gives the moment up to which deadlines hold, or None in an outage."""
    with transaction.atomic():
        heartbeat = Heartbeat.objects.select_for_update().first()
        now = timezone.now()
        if heartbeat is None or now - heartbeat.web_at > GAP:
            return None
        if now - heartbeat.served_at > GAP:
            _give_back_to_all(heartbeat.served_at, now)
            # Giving time back may itself be slow, and must not count as a further outage.
            heartbeat.served_at = timezone.now()
        else:
            heartbeat.served_at = max(heartbeat.served_at, heartbeat.web_at)
        heartbeat.save(update_fields=["served_at"])
        return min(heartbeat.served_at, now)


def time_owed(match: Match, now: datetime) -> timedelta:
    """What a locked match's clocks have lost to an outage that the sweep has not yet made good."""
    set_at, deadline = match.clocks_set_at, match.deadline
    if set_at is None or deadline is None or (now - set_at <= GAP and now < deadline):
        return timedelta()  # too little to matter, which spares quick moves a query
    served_at = Heartbeat.objects.values_list("served_at", flat=True).first()
    if served_at is None or now - served_at <= GAP:
        return timedelta()
    return now - max(served_at, set_at)


def _give_back_to_all(since: datetime, now: datetime) -> None:
    lost = ExpressionWrapper(
        Value(now) - Greatest("clocks_set_at", Value(since)), output_field=DurationField()
    )
    Match.objects.filter(status=MatchStatus.ACTIVE, clocks_set_at__lt=now).update(
        clocks_set_at=ExpressionWrapper(F("clocks_set_at") + lost, output_field=DateTimeField()),
        due_at=ExpressionWrapper(F("due_at") + lost, output_field=DateTimeField()),
        version=F("version") + 1,
        updated_at=now,
    )
