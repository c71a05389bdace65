"""Gives running clocks back the time during which the service was down.

The service counts as up while both a web process and the sweep run: without the first nobody can
move, and without the second no bot is sure to.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import DateTimeField, DurationField, ExpressionWrapper, F, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from games import pulse
from games.models import Heartbeat, Match, MatchStatus

#: How often web processes report, and how often the sweep runs.
BEAT_SECONDS = 0.5
#: A longer silence is an outage.
GAP = timedelta(seconds=3)
#: How long the default server's pulse may go on with no sweep, and so with no write of the row.
LONGEST_REST = timedelta(minutes=2)


def report_web_alive() -> None:
    now = timezone.now()
    pulse.web_at.set(now)
    if not Heartbeat.objects.update(web_at=Greatest("web_at", Value(now))):
        Heartbeat.objects.get_or_create(pk=1, defaults={"web_at": now, "served_at": now})


def beat() -> datetime | None:
    """The sweep's beat. Gives the moment up to which deadlines hold, or None in an outage."""
    with transaction.atomic():
        heartbeat = Heartbeat.objects.select_for_update().first()
        now = timezone.now()
        if heartbeat is None:
            return None
        web_at, served_at = (
            max(heartbeat.web_at, pulse.web_at.get()),
            _carried_on(heartbeat.served_at),
        )
        if now - web_at > GAP:
            return None
        if now - served_at > GAP:
            _give_back_to_all(served_at, now)
            # Giving time back may itself be slow, and must not count as a further outage.
            heartbeat.served_at = timezone.now()
        else:
            heartbeat.served_at = max(served_at, web_at)
        heartbeat.save(update_fields=["served_at"])
        pulse.served_at.set(heartbeat.served_at)
        pulse.continues.set(heartbeat.served_at)
        return min(heartbeat.served_at, now)


def rest() -> bool:
    """The beat of a default server that has nothing to sweep. False if it needs a real one."""
    now, web_at, served_at = timezone.now(), pulse.web_at.get(), pulse.served_at.get()
    if now - web_at > GAP:
        return True  # an outage, which can be given back only when it is over
    if now - served_at > GAP or now - pulse.continues.get() > LONGEST_REST:
        return False
    pulse.served_at.set(max(served_at, web_at))
    return True


def served_until() -> datetime | None:
    """Up to when the service is known to have been up."""
    served_at = Heartbeat.objects.values_list("served_at", flat=True).first()
    return served_at and _carried_on(served_at)


def _carried_on(served_at: datetime) -> datetime:
    return pulse.served_at.get() if pulse.continues.get() == served_at else served_at


def time_owed(match: Match, now: datetime) -> timedelta:
    """What a locked match's clocks have lost to an outage that the sweep has not yet made good."""
    set_at, deadline = match.clocks_set_at, match.deadline
    if set_at is None or deadline is None or (now - set_at <= GAP and now < deadline):
        return timedelta()  # too little to matter, which spares quick moves a query
    served_at = served_until()
    if served_at is None or now - served_at <= GAP:
        return timedelta()
    return now - max(served_at, set_at)


def _give_back_to_all(since: datetime, now: datetime) -> None:
    lost = ExpressionWrapper(
        Value(now) - Greatest("clocks_set_at", Value(since)), output_field=DurationField()
    )
    Match.objects.in_service().filter(status=MatchStatus.ACTIVE, clocks_set_at__lt=now).update(
        clocks_set_at=ExpressionWrapper(F("clocks_set_at") + lost, output_field=DateTimeField()),
        due_at=ExpressionWrapper(F("due_at") + lost, output_field=DateTimeField()),
        version=F("version") + 1,
        updated_at=now,
    )
