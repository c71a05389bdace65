"""Says who is watching a match and who is online, in any process and with no SQL.

A *place* is a match's id, or a player's own id for being online. Each web process keeps a list of
who is in which place through it, and copies it to a store that the other processes read.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from functools import cache
from typing import Protocol, TypeVar
from uuid import UUID

from django.conf import settings
from django.dispatch import Signal
from django.utils.asyncio import async_unsafe

from foundation import breaker, pubsub
from foundation.presence_files import FileStore
from foundation.presence_redis import RedisStore

T = TypeVar("T")
Places = dict[UUID, frozenset[UUID]]
NOBODY: frozenset[UUID] = frozenset()

#: `match_id` and `player_id`, who has followed that match on no server for some seconds. It is
#: sent in a thread of a web process, outside any transaction. It may come twice, and does not come
#: if that process has stopped.
stopped_watching = Signal()

#: Who is in each place through this process. Only its event loop writes this and the next.
here: Places = {}
#: Who is there through other processes, for the matches whose presence a reader here follows.
elsewhere: Places = {}

_files = cache(FileStore)


class Store(Protocol):
    """The lists of all web processes. A list has the players' ids of each place, end to end."""

    def read(self, places: Collection[str]) -> list[bytes]:
        """Each place's entries in the lists of the other live processes, joined."""

    def write(self, changes: Mapping[str, bytes], *, is_whole: bool) -> None:
        """Change this process's list, or replace it. An empty entry removes its place."""

    def renew(self) -> bool:
        """Say that this process lives. False if its list has been lost."""

    def close(self) -> None:
        """Let this process's list lapse."""


def watching(match_id: UUID, player_ids: Iterable[UUID]) -> set[UUID]:
    """Those of the players who follow the match on a stream."""
    return who_is_in({match_id: player_ids})[match_id]


def online(player_ids: Iterable[UUID]) -> set[UUID]:
    """Those of the players who have a socket or a stream open, whether or not they hide it."""
    return {id for id, found in who_is_in({id: [id] for id in player_ids}).items() if found}


def who_is_in(asked: Mapping[UUID, Iterable[UUID]]) -> dict[UUID, set[UUID]]:
    """Which of these players are in each place. The store is asked once, and only for what this
    process does not know. While it is away, only those who are here count."""
    found, unsure = {}, {}
    for place, players in asked.items():
        wanted, others = set(players), elsewhere.get(place)
        found[place] = wanted & (here.get(place, NOBODY) | (others or NOBODY))
        if others is None and found[place] != wanted:
            unsure[place] = wanted
    for place, others in (read_elsewhere(unsure) or {}).items():
        found[place] |= unsure[place] & others
    return found


def read_elsewhere(places: Collection[UUID]) -> Places | None:
    """Who is in these places through other processes. None while the store is away."""
    is_the_only_web_process = pubsub.listeners and not settings.REDIS_URL
    if is_the_only_web_process or not places:
        return dict.fromkeys(places, NOBODY)
    entries = attempt(lambda store: store.read([place.hex for place in places]))
    return None if entries is None else dict(zip(places, map(unpack, entries), strict=True))


@async_unsafe
def attempt(action: Callable[[Store], T]) -> T | None:
    """Use the store, in a thread. None if it is away, which fails nothing."""
    if settings.REDIS_URL:
        return breaker.attempt(lambda: action(RedisStore()))
    with suppress(OSError):  # no web process has made the folder, or the disk is full
        return action(_files(settings.DATA_DIR / "presence"))
    return None


def pack(players: Iterable[UUID]) -> bytes:
    return b"".join(player.bytes for player in players)


def unpack(entry: bytes) -> frozenset[UUID]:
    return frozenset(UUID(bytes=entry[at : at + 16]) for at in range(0, len(entry) - 15, 16))
