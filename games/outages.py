"""Gives running clocks back the time during which the service was down.

The service counts as up while both a web process and the sweep run: without the first nobody can
move, and without the second no bot is sure to.

A step of the system clock forward looks like an outage, and is given back as one. A step back
leaves the heartbeat in the future, and the sweep then moves stored times back with it.
"""

import logging
import time
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import DateTimeField, DurationField, ExpressionWrapper, F, Q, Value
from django.db.models.functions import Greatest
from django.dispatch import Signal
from django.utils import timezone

from games import heartbeat_file
from games.models import Heartbeat, Match, MatchStatus

#: How often web processes report, and how often the sweep runs.
BEAT_SECONDS = 0.5
#: A longer silence is an outage.
GAP = timedelta(seconds=3)
#: How long the default server may beat in its file alone, with no sweep to write the row.
LONGEST_REST = timedelta(minutes=2)

#: Sent with `step`, a `StepBack`, in the transaction that moves the matches' times.
clock_stepped_back = Signal()

logger = logging.getLogger(__name__)
#: When this process last ran the sweep's beat, by the clock that is never stepped.
_beaten_at: float | None = None


@dataclass(frozen=True)
class StepBack:
    """The system clock has been set back."""

    size: timedelta
    now: datetime
    #: Nothing that was stamped after the step is older than this. None if nobody knows.
    not_before: datetime | None

    def preceded_by(self, stamp: str) -> Q:
        """The rows that were surely stamped before it. Moving any other could cost a game."""
        rows = Q(**{f"{stamp}__gt": self.now + GAP})
        return rows | Q(**{f"{stamp}__lt": self.not_before}) if self.not_before else rows

    def moved(self, *columns: str) -> dict[str, Any]:
        """For `update`."""
        return {
            name: ExpressionWrapper(F(name) - self.size, output_field=DateTimeField())
            for name in columns
        }


def report_web_alive() -> None:
    now = timezone.now()
    heartbeat_file.web_at.set(now)
    if not Heartbeat.objects.update(web_at=Greatest("web_at", Value(now))):
        Heartbeat.objects.get_or_create(pk=1, defaults={"web_at": now, "served_at": now})


def beat() -> datetime | None:
    """The sweep's beat. Gives the moment up to which deadlines hold, or None in an outage."""
    global _beaten_at
    with transaction.atomic():
        heartbeat = Heartbeat.objects.select_for_update().first()
        ticked, now = time.monotonic(), timezone.now()
        if heartbeat is None:
            return None
        web_at = max(heartbeat.web_at, heartbeat_file.web_at.get())
        served_at = _carried_on(heartbeat.served_at)
        if web_at - now > GAP:  # it would vouch for a web process that may have stopped
            Heartbeat.objects.update(web_at=now)
            heartbeat_file.web_at.set(now)
        if served_at - now > GAP:
            unwatched = None if _beaten_at is None else timedelta(seconds=abs(ticked - _beaten_at))
            not_before = None if unwatched is None else now - unwatched - GAP
            _follow(StepBack(served_at - now, now, not_before))
            heartbeat.served_at = now
        elif now - web_at > GAP:
            return None
        elif now - served_at > GAP:
            _give_back_to_all(served_at, now)
            # Giving time back may itself be slow, and must not count as a further outage.
            heartbeat.served_at = timezone.now()
        else:
            heartbeat.served_at = max(served_at, min(web_at, now))
        heartbeat.save(update_fields=["served_at"])
    # Only after the commit, which a full disk refuses.
    heartbeat_file.served_at.set(heartbeat.served_at)
    heartbeat_file.continues.set(heartbeat.served_at)
    _beaten_at = ticked
    return min(heartbeat.served_at, now)


def rest() -> bool:
    """The beat of a default server that has nothing to sweep. False if it needs a real one."""
    web_at, served_at, now = (
        heartbeat_file.web_at.get(),
        heartbeat_file.served_at.get(),
        timezone.now(),
    )
    if max(web_at, served_at) - now > GAP:
        return False  # the system clock has been set back
    if now - web_at > GAP:
        return True  # an outage, which can be given back only when it is over
    if now - served_at > GAP or now - heartbeat_file.continues.get() > LONGEST_REST:
        return False
    heartbeat_file.served_at.set(max(served_at, web_at))
    return True


def served_until() -> datetime | None:
    """Up to when the service is known to have been up."""
    served_at = Heartbeat.objects.values_list("served_at", flat=True).first()
    return served_at and _carried_on(served_at)


def _carried_on(served_at: datetime) -> datetime:
    return (
        heartbeat_file.served_at.get() if heartbeat_file.continues.get() == served_at else served_at
    )


def time_owed(match: Match, now: datetime) -> timedelta:
    """What a locked match's clocks have lost to an outage that the sweep has not yet made good.

    It is negative for what they have gained by a step of the system clock.
    """
    set_at, deadline = match.clocks_set_at, match.deadline
    if set_at is None or deadline is None or (abs(now - set_at) <= GAP and now < deadline):
        return timedelta()  # too little to matter, which spares quick moves a query
    served_at = served_until()
    if set_at - now > GAP:
        return now - max(served_at or set_at, set_at)
    if served_at is None or abs(now - served_at) <= GAP:
        return timedelta()
    if served_at > now:  # no sweep has run since the step, so nothing says that it has run out
        return now - set_at if now >= deadline else timedelta()
    return now - max(served_at, set_at)


def _follow(step: StepBack) -> None:
    logger.warning("The system clock has gone back by %d s", step.size.total_seconds())
    running = Match.objects.in_service().filter(status=MatchStatus.ACTIVE)
    waiting = Match.objects.filter(status=MatchStatus.OPEN)
    for matches, stamp in ((running, "clocks_set_at"), (waiting, "created_at")):
        matches.filter(step.preceded_by(stamp)).update(
            **step.moved("clocks_set_at", "due_at", "bot_due_at"),
            version=F("version") + 1,
            updated_at=step.now,
        )
    clock_stepped_back.send(Heartbeat, step=step)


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
