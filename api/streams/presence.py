"""Counts this process's streams as presence, and wakes a match's readers when that changes."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import partial
from itertools import count
from uuid import UUID

from api.streams.hub import Inbox, hub
from api.streams.presence_list import OwnList, announce
from api.streams.sharing import read_with_retries
from foundation import presence
from foundation.presence import NOBODY, elsewhere, here
from foundation.pubsub import Notice

#: A player still counts for this long after their last stream, so that a reload shows nothing.
GRACE_SECONDS = 5
#: How often the lease is renewed, and presence is read again for dead processes and lost notices.
BEAT_SECONDS = 5
#: The subject of the notice that a match's reader gets.
SUBJECT = "presence"
#: After this many beats with no store, what other processes last said no longer holds.
_BEATS_REMEMBERED = 4
_PATIENCE_SECONDS = 0.5

logger = logging.getLogger(__name__)
_versions = count(1)


class _Audience(Inbox):
    """The readers of one match's presence. It is also the inbox of other processes' notices."""

    __slots__ = ("_on_notice", "listening", "readers", "shown", "version")

    def __init__(self, on_notice: Callable[[], None]) -> None:
        super().__init__()
        self._on_notice = on_notice
        self.listening = ExitStack()
        self.readers: set[Inbox] = set()
        self.shown, self.version = NOBODY, 0

    def put(self, notice: Notice) -> None:
        self._on_notice()

    def show(self, watchers: frozenset[UUID]) -> None:
        if watchers != self.shown:
            self.shown, self.version = watchers, next(_versions)
            for reader in self.readers:
                reader.put(Notice((), SUBJECT, self.version))


class Tracker:
    """It runs on the event loop. One task talks to the store, in rounds, so that many changes
    share a call and no answer overtakes another."""

    def __init__(self) -> None:
        #: By place and player.
        self._streams: Counter[tuple[UUID, UUID]] = Counter()
        self._in_grace: dict[tuple[UUID, UUID], asyncio.TimerHandle] = {}
        self._audiences: dict[UUID, _Audience] = {}
        # What the next round has to do.
        self._unsaved: set[UUID] = set()
        self._unannounced: set[UUID] = set()
        self._unread: set[UUID] = set()
        self._left: set[tuple[UUID, UUID]] = set()
        self._has_work = asyncio.Event()
        self._round_done = asyncio.Event()
        self._missed_beats = 0

    def online(self, player_id: UUID) -> AbstractContextManager[None]:
        return self.present(player_id, player_id)

    @contextmanager
    def present(self, place: UUID, player_id: UUID) -> Iterator[None]:
        key = (place, player_id)
        if leaving := self._in_grace.pop(key, None):
            leaving.cancel()
        elif not self._streams[key]:
            here[place] = here.get(place, NOBODY) | {player_id}
            self._note_change(place, player_id)
        self._streams[key] += 1
        try:
            yield
        finally:
            self._streams[key] -= 1
            if not self._streams[key]:
                del self._streams[key]
                loop = asyncio.get_running_loop()
                self._in_grace[key] = loop.call_later(GRACE_SECONDS, self._leave, *key)

    @contextmanager
    def following(self, match_id: UUID, reader: Inbox) -> Iterator[None]:
        """The reader gets a notice on `SUBJECT` whenever the match's watchers change."""
        if (audience := self._audiences.get(match_id)) is None:
            audience = self._audiences[match_id] = _Audience(partial(self._read_soon, match_id))
            audience.listening.enter_context(hub.listen("presence", match_id, inbox=audience))
        audience.readers.add(reader)
        try:
            yield
        finally:
            audience.readers.remove(reader)
            if not audience.readers:
                del self._audiences[match_id]
                elsewhere.pop(match_id, None)
                audience.listening.close()

    async def catch_up(self, match_id: UUID, reader: Inbox) -> None:
        """Before a stream's first event: let the store learn of its player, and this process of the
        other watchers. That event then shows both, so the reader needs no notice of them."""
        audience = self._audiences.get(match_id)
        if audience and match_id not in elsewhere:
            await hub.hears("presence", match_id)
            self._read_soon(match_id)
        if match_id in self._unsaved or match_id in self._unread:
            with suppress(TimeoutError):
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    await self._round_done.wait()
        if audience:
            reader.saw(SUBJECT, audience.version)

    async def run(self) -> None:
        loop, own = asyncio.get_running_loop(), OwnList()
        leavers: asyncio.Queue[tuple[UUID, UUID]] = asyncio.Queue()
        telling, beat_at = asyncio.create_task(_tell_of(leavers)), loop.time()
        self._has_work = asyncio.Event()  # an event belongs to one loop
        try:
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(beat_at):
                        await self._has_work.wait()
                try:
                    if loop.time() >= beat_at:
                        beat_at = loop.time() + BEAT_SECONDS
                        await self._beat(own)
                    for leaver in await self._round(own):
                        leavers.put_nowait(leaver)
                except Exception:
                    logger.exception("Keeping presence failed")
        finally:
            telling.cancel()
            await own.close()

    def _leave(self, place: UUID, player_id: UUID) -> None:
        del self._in_grace[place, player_id]
        if rest := here[place] - {player_id}:
            here[place] = rest
        else:
            del here[place]
        self._note_change(place, player_id)
        if place != player_id:
            self._left.add((place, player_id))
            self._unread.add(place)

    def _note_change(self, place: UUID, player_id: UUID) -> None:
        self._unsaved.add(place)
        if place != player_id:
            self._unannounced.add(place)
        self._has_work.set()

    def _read_soon(self, match_id: UUID) -> None:
        self._unread.add(match_id)
        self._has_work.set()

    async def _beat(self, own: OwnList) -> None:
        await own.renew()
        self._missed_beats = 0 if own.is_stored else self._missed_beats + 1
        is_forgotten = self._missed_beats > _BEATS_REMEMBERED
        if is_forgotten:
            elsewhere.clear()
        if is_forgotten or own.is_settled:
            self._unread.update(self._audiences)

    async def _round(self, own: OwnList) -> list[tuple[UUID, UUID]]:
        """Gives the matches and players of those who have left, and now watch on no server."""
        self._has_work.clear()
        done, self._round_done = self._round_done, asyncio.Event()
        unsaved, unannounced, unread = self._unsaved, self._unannounced, self._unread
        self._unsaved, self._unannounced, self._unread = set(), set(), set()
        left, self._left = self._left, set()

        await own.save(unsaved)
        await announce(unannounced)
        read = await asyncio.to_thread(presence.read_elsewhere, unread) if unread else None
        for id in (unread | unannounced) & self._audiences.keys():
            if read and id in read:
                elsewhere[id] = read[id]
            self._audiences[id].show(here.get(id, NOBODY) | elsewhere.get(id, NOBODY))
        done.set()
        return [
            (id, player_id)
            for id, player_id in left
            if player_id not in here.get(id, NOBODY) | (read or elsewhere).get(id, NOBODY)
        ]


async def _tell_of(leavers: asyncio.Queue[tuple[UUID, UUID]]) -> None:
    while True:
        match_id, player_id = await leavers.get()
        send = presence.stopped_watching.send_robust  # it logs any fault
        await read_with_retries(partial(send, Tracker, match_id=match_id, player_id=player_id))


tracker = Tracker()
