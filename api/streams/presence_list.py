"""Keeps the store's copy of this process's presence list, and tells other processes of changes."""

import asyncio
import time
from collections.abc import Callable, Collection
from typing import TypeVar
from uuid import UUID

from foundation import presence, pubsub
from foundation.presence import NOBODY, Store

T = TypeVar("T")

#: After the store was empty or away, the other processes have this long to write their lists too.
SETTLING_SECONDS = 10
_TOPICS_IN_A_NOTICE = 20


class OwnList:
    """For the event loop, and one call at a time."""

    def __init__(self) -> None:
        #: Since when the copy is whole. None while it is not.
        self._whole_since: float | None = None

    @property
    def is_stored(self) -> bool:
        return self._whole_since is not None

    @property
    def is_settled(self) -> bool:
        """Whether a process that the store lacks is dead, and not just about to write."""
        since = self._whole_since
        return since is not None and time.monotonic() - since >= SETTLING_SECONDS

    async def renew(self) -> None:
        if self.is_stored and not await _use(lambda store: store.renew()):
            self._whole_since = None

    async def save(self, changed: Collection[UUID]) -> None:
        is_whole, here = not self.is_stored, presence.here
        if not (is_whole or changed):
            return
        places = here.copy() if is_whole else {each: here.get(each, NOBODY) for each in changed}

        def write(store: Store) -> bool:
            entries = {place.hex: presence.pack(players) for place, players in places.items()}
            store.write(entries, is_whole=is_whole)
            return True

        if not await _use(write):
            self._whole_since = None
        elif is_whole:
            self._whole_since = time.monotonic()

    async def close(self) -> None:
        await _use(lambda store: store.close())


async def announce(match_ids: Collection[UUID]) -> None:
    """Have the processes that follow these matches' presence read it again."""
    topics = tuple(pubsub.topic("presence", id) for id in match_ids)

    def send() -> None:
        for start in range(0, len(topics), _TOPICS_IN_A_NOTICE):
            pubsub.send(pubsub.Notice(topics[start : start + _TOPICS_IN_A_NOTICE], "", 0))

    if topics:
        await asyncio.to_thread(send)


async def _use(action: Callable[[Store], T]) -> T | None:
    return await asyncio.to_thread(presence.attempt, action)
