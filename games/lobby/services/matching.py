"""Turns seeks into matches."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from games.lobby.models import PENDING, Seek, SeekStatus
from games.lobby.reading import kept_apart
from games.lobby.services.proposals import locked
from games.services import start_match
from players.builtin_bots import builtin_bot
from players.models import Player

#: How far apart two ratings may be at first, and how much further for each second of waiting.
WINDOW = 150
WIDENING = 25
#: A seek overdue by more than this sat through an outage, and its player has surely gone.
STALE = timedelta(minutes=1)


@transaction.atomic
def match_pool(pool: UUID, *, by: Player | None = None) -> None:
    """Match those who suit each other. Any other whose wait is over gets a bot, or expires."""
    pending = Seek.objects.filter(status=PENDING)
    # A match ends its players' other seeks too, so those are locked now, in the one order.
    theirs = pending.filter(player__in=pending.filter(pool=pool).values("player"))
    seeks = [seek for seek in locked(theirs.select_related("player")) if seek.pool == pool]
    now = timezone.now()
    present = [seek for seek in seeks if seek.player.may_play and now < seek.expires_at + STALE]
    for one, other in _couples(present, now):
        _start([one, other], [one.player, other.player], by)
    for seek in seeks:
        if not seek.is_pending or now < seek.expires_at:
            continue
        if seek.bot_level and seek in present:
            _start([seek], [seek.player, builtin_bot(seek.bot_level)], by)
        else:
            seek.settle(SeekStatus.EXPIRED)


def _start(seeks: Sequence[Seek], players: Sequence[Player], by: Player | None) -> None:
    # First, or the start would cancel these with the rest.
    Seek.objects.filter(pk__in=[seek.pk for seek in seeks]).update(status=SeekStatus.MATCHED)
    match = start_match(terms=seeks[0].terms, players=players, by=by)
    for seek in seeks:
        seek.settle(SeekStatus.MATCHED, match)


def _couples(seeks: Sequence[Seek], now: datetime) -> Iterator[tuple[Seek, Seek]]:
    """Whoever has waited longest chooses first, and takes the nearest rating in their window."""
    waiting = list(seeks)
    apart = kept_apart([seek.player_id for seek in seeks]) if len(seeks) > 1 else set()
    while waiting:
        seek = waiting.pop(0)
        gaps = {
            other: abs(other.rating - seek.rating)
            for other in waiting
            if frozenset({seek.player_id, other.player_id}) not in apart
            and seek.player.is_bot == other.player.is_bot  # one may have become a bot since
        }
        nearest = min(gaps, key=gaps.__getitem__, default=None)
        waited = max(0, (now - seek.created_at).total_seconds())
        if nearest and gaps[nearest] <= WINDOW + WIDENING * waited:
            waiting.remove(nearest)
            yield seek, nearest
