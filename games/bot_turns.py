"""Decides when a bot is asked to move, on which queue, and whose bot goes next."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from time import thread_time
from uuid import UUID

from django.core.cache import cache
from django.db.models import Min

from foundation import breaker
from foundation.background import Queue, TaskHandle
from foundation.usage import Usage
from games.models import Match, Seat

MOVE_NEXT_BOT: TaskHandle[[]] = TaskHandle()
MOVE_BOT: TaskHandle[[str, int]] = TaskHandle()

#: How long a task may take before the sweep looks whether it is lost.
_PATIENCE = {Queue.BOTS: timedelta(seconds=3), Queue.BACKLOG: timedelta(seconds=10)}

#: The thinking that this worker has done for each person who is waiting.
_thought: dict[UUID, Usage] = defaultdict(Usage)


def bot_to_move(match: Match) -> Seat | None:
    seats = (match.seating[index] for index in match.to_move)
    return next((seat for seat in seats if seat.player and seat.player.bot_level), None)


def plan_bot_turn(match: Match, now: datetime) -> None:
    """Fill in `bot_due_at` and `bot_waiter`, without saving."""
    match.bot_due_at = match.bot_waiter = None
    if bot_to_move(match):
        people = (seat for seat in match.seating if seat.player and not seat.player.bot_level)
        match.bot_waiter = next((s.player_id for s in people if not match.is_out(s.index)), None)
        match.bot_due_at = now + _PATIENCE[Queue.BOTS if match.bot_waiter else Queue.BACKLOG]


def wake_bot(match: Match) -> None:
    """One task for each turn. On the `bots` queue it names no match, as the worker chooses."""
    if match.bot_waiter:
        MOVE_NEXT_BOT.enqueue()
    elif match.bot_due_at:
        MOVE_BOT.enqueue(str(match.pk), match.version)


@contextmanager
def next_turn() -> Iterator[tuple[UUID, int] | None]:
    """The match and version of the oldest turn of whoever has had the least thinking lately."""
    waiting = Match.objects.filter(bot_waiter__isnull=False, bot_due_at__isnull=False)
    since = dict(waiting.values_list("bot_waiter").annotate(Min("bot_due_at")))
    for person in [p for p, usage in _thought.items() if p not in since and usage.seconds < 0.001]:
        del _thought[person]
    for person in sorted(since, key=lambda person: (_thought[person].seconds, since[person])):
        theirs = waiting.filter(bot_waiter=person).order_by("bot_due_at")
        for turn in filter(_claim, theirs.values_list("pk", "version")[:20]):
            started = thread_time()
            try:
                yield turn
            finally:
                _thought[person].add(thread_time() - started)
            return
    yield None


def _claim(turn: tuple[UUID, int]) -> bool:
    """Keeps two workers from thinking about one turn, which would only waste time."""
    key, seconds = "bot-turn:{}:{}".format(*turn), _PATIENCE[Queue.BOTS].seconds - 1
    return breaker.attempt(lambda: cache.add(key, 1, seconds)) is not False
