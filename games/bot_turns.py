"""Decides when a bot is asked to move, and on which queue."""

from datetime import datetime, timedelta

from celery import current_app

from foundation.background import Queue, enqueue
from games.models import Match, Seat

#: How long a task may take before the sweep sends another.
_PATIENCE = {Queue.BOTS: timedelta(seconds=3), Queue.BACKLOG: timedelta(seconds=10)}


def bot_to_move(match: Match) -> Seat | None:
    seats = (match.seating[index] for index in match.to_move)
    return next((seat for seat in seats if seat.player and seat.player.bot_level), None)


def bot_due_at(match: Match, now: datetime) -> datetime | None:
    return now + _PATIENCE[_queue(match)] if bot_to_move(match) else None


def wake_bot(match: Match) -> None:
    if bot_to_move(match):
        task = current_app.tasks["games.tasks.move_bot"]
        enqueue(task, str(match.pk), match.version, queue=_queue(match))


def _queue(match: Match) -> Queue:
    return Queue.BOTS if match.people else Queue.BACKLOG
