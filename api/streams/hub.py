"""Passes notices of changes, in memory, to the streams of this process."""

import asyncio
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime

from api.streams.channels import Channels
from foundation import metrics, pubsub
from foundation.pubsub import Notice

#: Reads from the database how these ids stand. It may skip what has not changed since the moment.
Poller = Callable[[Collection[str], datetime], Iterable[Notice]]

#: How many subjects' versions one reader remembers.
_REMEMBERED = 2000


class HubClosed(Exception):
    """The process is stopping. The client should reconnect and resume."""


class Inbox:
    """Keeps only the latest notice on each subject, so a slow reader costs bounded memory."""

    __slots__ = ("_closed", "_notices", "_versions", "_waiter")

    def __init__(self) -> None:
        self._notices: dict[str, Notice] = {}
        self._versions: dict[str, int] = {}
        self._waiter: asyncio.Future[None] | None = None
        self._closed = False

    def saw(self, subject: str, version: int) -> None:
        """The reader has this version from the database, and needs no notice up to it."""
        self._versions[subject] = max(version, self._versions.pop(subject, 0))
        if len(self._versions) > _REMEMBERED:
            del self._versions[next(iter(self._versions))]
        if subject in self._notices and self._notices[subject].version <= version:
            del self._notices[subject]

    def put(self, notice: Notice) -> None:
        if notice.version > self._versions.get(notice.subject, 0):
            self.saw(notice.subject, notice.version)
            self._notices[notice.subject] = notice
            self._wake()

    async def get(self) -> Notice:
        while not (self._notices or self._closed):
            self._waiter = asyncio.get_running_loop().create_future()
            await self._waiter
        if self._closed:
            raise HubClosed
        return self._notices.pop(next(iter(self._notices)))

    def close(self) -> None:
        self._closed = True
        self._wake()

    def _wake(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)


class Hub:
    """Everything but the listener that `open` registers runs on the event loop."""

    def __init__(self) -> None:
        self.inboxes: dict[str, set[Inbox]] = {}
        self.pollers: dict[str, Poller | None] = {}
        #: Set while notices come through Redis, which must be told what this process follows.
        self.channels: Channels | None = None
        self._closed = False

    @contextmanager
    def open(self) -> Iterator[None]:
        loop = asyncio.get_running_loop()

        def listener(notice: Notice) -> None:
            loop.call_soon_threadsafe(self.deliver, notice)

        pubsub.listeners.append(listener)
        self._closed = False
        try:
            yield
        finally:
            pubsub.listeners.remove(listener)

    def close(self) -> None:
        self._closed = True
        for inboxes in self.inboxes.values():
            for inbox in inboxes:
                inbox.close()

    @contextmanager
    def listen(
        self, kind: str, id: object, poller: Poller | None = None, inbox: Inbox | None = None
    ) -> Iterator[Inbox]:
        """Listen first and read the database second, so that nothing falls between the two."""
        topic, inbox = pubsub.topic(kind, id), inbox or Inbox()
        self.pollers[kind] = poller
        if topic not in self.inboxes and self.channels:
            self.channels.join(topic)
        self.inboxes.setdefault(topic, set()).add(inbox)
        if self._closed:
            inbox.close()
        try:
            with metrics.OPEN_STREAMS.labels(kind).track_inprogress():
                yield inbox
        finally:
            self.inboxes[topic].discard(inbox)
            if not self.inboxes[topic]:
                del self.inboxes[topic]
                if self.channels:
                    self.channels.leave(topic)

    async def hears(self, kind: str, id: object) -> None:
        """After `listen`, wait until notices from other processes do arrive."""
        if self.channels:
            await self.channels.joined(pubsub.topic(kind, id))

    def deliver(self, notice: Notice) -> None:
        for topic in notice.topics:
            for inbox in self.inboxes.get(topic, ()):
                inbox.put(notice)


hub = Hub()
