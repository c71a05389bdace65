"""Follows all of one player's matches."""

from collections.abc import AsyncGenerator, Collection, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from api import lanes
from api.streams.hub import Inbox, hub
from api.streams.matches import carried
from api.streams.sharing import read_with_retries
from foundation import pubsub
from foundation.refusals import invalid
from games import outages, reading, set_aside
from games.changes import settled_now
from games.models import Match, MatchQuerySet, Seat
from players.models import Player

_PAGE = 100


@dataclass(frozen=True)
class MyUpdate:
    #: None in the one message that says the opening matches have all been sent.
    match: Match | None
    #: Every match that ended up to this moment has been sent, and none that ended later.
    at: datetime


async def follow_my_matches(
    *, player: Player, since: datetime | None = None
) -> AsyncGenerator[MyUpdate, None]:
    if since and timezone.is_naive(since):
        raise invalid("since", _("Give the time with its offset, as “at” has it."))
    with hub.listen("player", player.pk, _poll) as inbox:
        await hub.hears("player", player.pk)
        cursor = opened = await lanes.OTHER.run(partial(_settled_now, player))
        mine = Match.objects.played_by(player)
        if since and since <= opened:
            since = max(since, player.created_at)
            # Rematch offers come first, as a later `at` would resume beyond them.
            offered = mine.filter(ended_at__lte=since, updated_at__gt=since, rematch=None)
            async for update in _current_matches(offered, since, inbox):
                yield update
            async for update in _ended_between(player, since, opened, inbox):
                yield update
        async for update in _current_matches(mine.filter(ended_at=None), opened, inbox):
            yield update
        yield MyUpdate(None, opened)

        while True:
            notice = await inbox.get()
            change = carried(notice)
            load = partial(_load, notice.subject)
            match = change.match if change else await read_with_retries(load, lanes.MOVES)
            # A change that is carried was addressed to this player, who may have just left it.
            if match is None or not (change or match.is_visible_to(player)):
                continue
            if match.set_aside_at and set_aside.load_error(match):  # staff have aborted it
                continue
            if cursor > timezone.now() + outages.GAP:  # the system clock has been set back
                cursor = opened = min(timezone.now(), match.updated_at) - outages.GAP
            if match.ended_at and match.ended_at > cursor:
                # Notices may come in any order, but endings must go in order for `at` to hold.
                async for update in _ended_between(player, cursor, match.ended_at, inbox):
                    yield update
                cursor = match.ended_at
            elif not match.is_over or match.updated_at > opened:
                inbox.saw(notice.subject, match.version)
                yield MyUpdate(match, cursor)


async def _ended_between(
    player: Player, after: datetime, until: datetime, inbox: Inbox
) -> AsyncGenerator[MyUpdate, None]:
    mine = Match.objects.played_by(player).filter(ended_at__lte=until).with_seats()
    while True:
        page = await _page(mine.filter(ended_at__gt=after).order_by("ended_at"))
        for match in page:
            after = match.ended_at or after
            inbox.saw(str(match.pk), match.version)
            if not set_aside.load_error(match):
                yield MyUpdate(match, after)
        if len(page) < _PAGE:
            return


async def _current_matches(
    matches: MatchQuerySet, at: datetime, inbox: Inbox
) -> AsyncGenerator[MyUpdate, None]:
    rest = every = matches.with_seats().order_by("pk")
    while True:
        page = await _page(rest)
        for match in page:
            inbox.saw(str(match.pk), match.version)
            if not set_aside.load_error(match):
                yield MyUpdate(match, at)
        if len(page) < _PAGE:
            return
        rest = every.filter(pk__gt=page[-1].pk)


async def _page(matches: MatchQuerySet) -> list[Match]:
    def read() -> list[Match]:
        page = list(matches.in_service()[:_PAGE])
        set_aside.readable(page)
        return page

    return await read_with_retries(read)


def _load(match_id: str) -> Match | None:
    match = reading.load_match(match_id)
    return match if match and set_aside.is_readable(match) else None


@transaction.atomic
def _settled_now(player: Player) -> datetime:
    return settled_now([player])


def _poll(ids: Collection[str], since: datetime) -> Iterator[pubsub.Notice]:
    changed = Seat.objects.filter(player__in=ids, match__updated_at__gte=since).order_by()
    for player, match, version in changed.values_list("player", "match", "match__version"):
        yield pubsub.Notice((pubsub.topic("player", player),), str(match), version)
