"""Follows one match, with no gap and no repeat in its moves."""

from collections.abc import AsyncGenerator, Collection, Iterator
from contextlib import ExitStack
from datetime import datetime
from functools import partial
from uuid import UUID

from django.utils.translation import gettext as _

from api import lanes
from api.streams.hub import hub
from api.streams.presence import SUBJECT, tracker
from api.streams.sharing import kept, shared
from foundation import pubsub
from foundation.refusals import Id, invalid, read_id
from games import reading, set_aside
from games.models import Match
from games.updates import Update
from players.models import Player


async def follow_match(
    *,
    viewer: Player | None,
    match_id: Id,
    after_move: int | None = None,
    with_presence: bool = False,
) -> AsyncGenerator[Update, None]:
    """The match as it is, then every change up to the final one. `with_presence` counts a
    player's coming or going as a change. A viewer who has a seat is meanwhile watching."""
    if after_move is not None and after_move < 0:
        raise invalid("afterMove", _("afterMove cannot be negative."))
    id = read_id(match_id)
    with hub.listen("match", id, _poll) as inbox, ExitStack() as presence:
        await hub.hears("match", id)
        update = await lanes.OTHER.run(partial(_read, id, after_move))
        cursor, is_first, is_watching = after_move or 0, True, False
        while True:
            match = update.match
            if not match.is_visible_to(viewer):
                raise reading.no_such_match()
            if set_aside.load_error(match):
                raise set_aside.refusal()
            inbox.saw(str(id), match.version)
            cursor, version, is_over = max(cursor, match.move_count), match.version, match.is_over
            if viewer and not (is_watching or is_over) and match.seat_of(viewer) is not None:
                presence.enter_context(tracker.present(id, viewer.pk))
                is_watching = True
            if is_first and not is_over:
                if with_presence:
                    presence.enter_context(tracker.following(id, inbox))
                await tracker.catch_up(id, inbox)
                is_first = False
            yield update
            if is_over:
                return
            del update, match  # an idle stream holds its cursor and nothing else
            update = await _catch_up(await inbox.get(), id, cursor, version)


async def _catch_up(notice: pubsub.Notice, id: UUID, cursor: int, seen: int) -> Update:
    if notice.subject == SUBJECT:  # a read from before the `seen` version would go back in time
        change = (SUBJECT, notice.version, seen, cursor)
        return await shared(change, partial(_read, id, cursor), lanes.MOVES)
    update = carried(notice)
    if update and update.match.move_count - len(update.moves) == cursor:
        return update
    key = ("match", id, notice.version, cursor)
    return await shared(key, partial(_read, id, cursor), lanes.MOVES)


def carried(notice: pubsub.Notice) -> Update | None:
    """The change that a notice carries, if it carries one."""
    if isinstance(notice.body, dict):  # it is from another process, and loaded once for all
        return kept(("update", notice.subject, notice.version), partial(Update.load, notice.body))
    body: Update | None = notice.body
    return body


def _read(id: UUID, after_move: int | None) -> Update:
    match = reading.load_match(id)
    if match is None:
        raise reading.no_such_match()
    set_aside.is_readable(match)
    return Update(
        match, [] if after_move is None else reading.moves_of([match], after=after_move)[id]
    )


def _poll(ids: Collection[str], since: datetime) -> Iterator[pubsub.Notice]:
    changed = Match.objects.filter(pk__in=ids, updated_at__gte=since)
    for id, version in changed.values_list("pk", "version"):
        yield pubsub.Notice((pubsub.topic("match", id),), str(id), version)
