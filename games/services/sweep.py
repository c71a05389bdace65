"""Finds in the database the work that is due: clocks that have run out, and forgotten bots."""

from datetime import datetime
from uuid import UUID

from django.db import InterfaceError, OperationalError
from django.utils import timezone

from foundation import background
from foundation.background import Queue
from games import outages, set_aside
from games.bot_turns import plan_bot_turn, wake_bot
from games.changes import changing
from games.models import Match
from games.registry import GAMES

#: Keeps one sweep well short of what counts as an outage. The next one takes the rest.
BATCH = 100


def sweep() -> None:
    if served_until := outages.beat():
        overdue = Match.objects.in_service().filter(due_at__lte=served_until).order_by("due_at")
        for match_id in overdue.values_list("pk", flat=True)[:BATCH]:
            check_match(match_id)
    _resend_lost_bot_turns(timezone.now())


def has_work(by: datetime) -> bool:
    due = Match.objects.in_service().filter(due_at__lte=by)
    return due.exists() or Match.objects.filter(bot_due_at__isnull=False).exists()


def check_match(match_id: UUID) -> bool:
    """Check a match's clocks, and take it back if it was set aside. False if it is set aside."""
    try:
        with changing(match_id):
            pass  # taking the lock is what does both
    except (OperationalError, InterfaceError):
        raise  # the database is at fault, not the match
    except Exception as error:
        set_aside.put_aside(match_id, error)
        return False
    return True


def retry_set_aside() -> None:
    """After an upgrade, the server may be able to load what it could not, or have lost a game."""
    set_aside.put_aside_uninstalled()
    waiting = Match.objects.exclude(set_aside_at=None).filter(game__in=list(GAMES))
    for match_id in list(waiting.values_list("pk", flat=True)):
        check_match(match_id)


def _resend_lost_bot_turns(now: datetime) -> None:
    turns = Match.objects.filter(bot_due_at__isnull=False)
    if not turns.filter(bot_due_at__lte=now).exists():
        return
    for queue in (Queue.BOTS, Queue.BACKLOG):
        owed = turns.filter(bot_waiter__isnull=queue is Queue.BACKLOG)
        lost = min(BATCH, background.missing_from(queue, expected=owed.count()))
        oldest = owed.filter(bot_due_at__lte=now).order_by("bot_due_at").with_seats()[:lost]
        for match in set_aside.readable(oldest):
            unchanged = Match.objects.filter(pk=match.pk, bot_due_at=match.bot_due_at)
            plan_bot_turn(match, now)
            if unchanged.update(bot_due_at=match.bot_due_at, bot_waiter=match.bot_waiter):
                wake_bot(match)
