"""Follows one player's inbox."""

from collections.abc import AsyncGenerator, Collection, Iterator
from datetime import datetime, timedelta
from functools import partial
from uuid import UUID

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from api import lanes
from api.streams.hub import Inbox, hub
from api.streams.sharing import read_with_retries
from foundation.pubsub import Notice
from foundation.refusals import invalid
from notifications import reading, stamps
from notifications.models import Notification, notice, stamp_of
from notifications.reading import InboxUpdate
from players.models import Player

#: Further back than the database poll looks.
_RECENT = timedelta(minutes=2)


async def follow_notifications(
    *, player: Player, since: datetime | None = None
) -> AsyncGenerator[InboxUpdate, None]:
    if since and timezone.is_naive(since):
        raise invalid("since", _("Give the time with its offset, as “at” has it."))
    with hub.listen("inbox", player.pk, _poll) as inbox:
        await hub.hears("inbox", player.pk)
        now = timezone.now()
        cursor = min(since, now) if since else now - _RECENT
        rows, count = await lanes.OTHER.run(partial(_read, player.pk, min(cursor, now - _RECENT)))
        _note(inbox, rows)
        rows = [row for row in rows if row.updated_at > cursor]
        for update in _updates(rows if since else [], count, cursor):
            yield update
        cursor = _latest(rows, cursor)
        del rows  # an idle stream holds none
        yield InboxUpdate(None, count, cursor, is_caught_up=True)

        while True:
            heard, earlier_count = await inbox.get(), count
            rows, count = await read_with_retries(partial(_read, player.pk, cursor, heard))
            _note(inbox, rows)
            updates, cursor = list(_updates(rows, count, cursor)), _latest(rows, cursor)
            if not updates and count != earlier_count:
                updates.append(InboxUpdate(None, count, cursor))
            for update in updates:
                yield update
            del rows, updates


def _read(
    player_id: UUID, after: datetime, heard: Notice | None = None
) -> tuple[list[Notification], int]:
    """What has changed, oldest first, and the unread count."""
    changed = Q(updated_at__gt=after, updated_at__lte=stamps.settled(player_id))
    if heard:  # its stamp may be out of order, if machines' clocks differ
        changed |= Q(topic=heard.subject, updated_at=stamp_of(heard))
    rows = reading.with_names().filter(changed, player=player_id).order_by("updated_at", "id")
    return list(rows), reading.unread_count(player_id)


def _note(inbox: Inbox, rows: list[Notification]) -> None:
    for row in rows:
        inbox.saw(row.topic, notice(row.player_id, row.topic, row.updated_at).version)


def _updates(rows: list[Notification], count: int, cursor: datetime) -> Iterator[InboxUpdate]:
    """Several may have one stamp, so only the last of them moves `at` on."""
    shown = [row for row in rows if row.in_inbox]
    for row, following in zip(shown, [*shown[1:], None], strict=False):
        if following is None or following.updated_at > row.updated_at:
            cursor = max(cursor, row.updated_at)
        yield InboxUpdate(row, count, cursor)


def _latest(rows: list[Notification], cursor: datetime) -> datetime:
    return max([cursor, *(row.updated_at for row in rows)])


def _poll(ids: Collection[str], since: datetime) -> Iterator[Notice]:
    changed = Notification.objects.filter(player__in=ids, updated_at__gte=since)
    for row in changed.values_list("player", "topic", "updated_at"):
        yield notice(*row)
