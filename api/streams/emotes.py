"""Follows a match's emotes. None is stored, so a reader gets those sent while it listens."""

from collections.abc import AsyncGenerator, Collection, Iterator
from datetime import datetime
from functools import partial
from uuid import UUID

import msgspec

from api import lanes
from api.streams.hub import Inbox, hub
from api.streams.sharing import kept, shared
from foundation import pubsub
from foundation.refusals import Id, read_id
from games import reading
from games.emotes import sending
from games.emotes.sending import Sent
from games.models import Match
from players.models import Player

#: A reader that is further behind than this loses the oldest.
BACKLOG = 50
_SILENCE = "silence"


class _Listener(Inbox):
    __slots__ = ("viewer",)

    def __init__(self, viewer: Player | None) -> None:
        super().__init__()
        self.viewer = viewer

    def put(self, notice: pubsub.Notice) -> None:
        """Each emote is a subject of its own, with no versions to remember."""
        self._notices[notice.subject] = notice
        if len(self._notices) > BACKLOG:
            del self._notices[next(iter(self._notices))]
        self._wake()


async def follow_emotes(
    *, viewer: Player | None, match_id: Id
) -> AsyncGenerator[Sent | None, None]:
    """None once it listens, then each emote that is for this viewer, until the match takes no
    more."""
    id = read_id(match_id)
    with hub.listen("emotes", id, _poll, _Listener(viewer)) as inbox:
        if await lanes.OTHER.run(partial(_is_silent, viewer, id)):
            return
        await hub.hears("emotes", id)
        yield None
        while (notice := await inbox.get()).subject != _SILENCE:
            if notice.body is None:  # it came as a datagram, which any local program can send
                continue
            sent = kept(("emote", notice.subject), partial(msgspec.convert, notice.body, Sent))
            viewer_ids = kept(("listeners", sent.id), partial(_viewer_ids, notice))
            match, spared = await shared(("spared", sent.id), partial(_read, sent, viewer_ids))
            if match is None or not match.is_visible_to(viewer):
                raise reading.no_such_match()
            del match  # an idle stream holds none
            if viewer is None or viewer.pk not in spared:
                yield sent


def _is_silent(viewer: Player | None, id: UUID) -> bool:
    return sending.is_silent(reading.get_match(viewer=viewer, match_id=id))


def _viewer_ids(notice: pubsub.Notice) -> set[UUID]:
    """All who were given the notice in this process, so that one query serves them."""
    listeners = hub.inboxes[notice.topics[0]]
    return {each.viewer.pk for each in listeners if isinstance(each, _Listener) and each.viewer}


def _read(sent: Sent, viewer_ids: Collection[UUID]) -> tuple[Match | None, set[UUID]]:
    return reading.load_match(sent.match_id), sending.spared(sent, viewer_ids)


def _poll(ids: Collection[str], _since: datetime) -> Iterator[pubsub.Notice]:
    silent = Match.objects.filter(pk__in=ids, ended_at__lt=sending.silent_before())
    for id in silent.values_list("pk", flat=True):
        yield pubsub.Notice((pubsub.topic("emotes", id),), _SILENCE, 1)
