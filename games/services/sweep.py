"""Finds in the database the work that is due: clocks that have run out, and forgotten bots."""

import logging

from django.utils import timezone

from games import outages
from games.bot_turns import bot_due_at, wake_bot
from games.changes import changing
from games.models import Match

#: Keeps one sweep well short of what counts as an outage. The next one takes the rest.
BATCH = 100

logger = logging.getLogger(__name__)


def sweep() -> None:
    if served_until := outages.beat():
        overdue = Match.objects.filter(due_at__lte=served_until).order_by("due_at")
        for match_id in overdue.values_list("pk", flat=True)[:BATCH]:
            try:
                with changing(match_id):
                    pass  # taking the lock is what checks the clocks
            except Exception:  # one broken match must not stop every other clock
                logger.exception("A timeout failed", extra={"match": str(match_id)})
    now = timezone.now()
    for match in (
        Match.objects.filter(bot_due_at__lte=now).order_by("bot_due_at").with_seats()[:BATCH]
    ):
        unchanged = Match.objects.filter(pk=match.pk, bot_due_at=match.bot_due_at)
        if unchanged.update(bot_due_at=bot_due_at(match, now)):
            wake_bot(match)
