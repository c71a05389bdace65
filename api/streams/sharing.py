"""Lets the many readers of one change share the work of reading and rendering it."""

import asyncio
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

from api import lanes
from api.lanes import Lane
from foundation.refusals import ErrorCode, Refusal

T = TypeVar("T")

#: Long enough for every reader that keeps up.
KEPT_SECONDS = 2

_kept: dict[Hashable, Any] = {}
_MISSING = object()


def kept(key: Hashable, make: Callable[[], T]) -> T:
    """What was made under this key a moment ago, or else a new one. For the event loop."""
    if key not in _kept:
        _kept[key] = make()
        _forget_later(key)
    result: T = _kept[key]
    return result


async def shared(key: Hashable, work: Callable[[], T], lane: Lane = lanes.OTHER) -> T:
    """Do the work in a thread, unless someone is doing it under the same key, or has just done."""
    loop = asyncio.get_running_loop()

    def once() -> T:
        """It is kept from the thread, as the lane starts the next job before anyone wakes."""
        if (result := _kept.get(key, _MISSING)) is _MISSING:
            result = _kept[key] = work()
            loop.call_soon_threadsafe(_forget_later, key)
        return cast(T, result)

    if (done := _kept.get(key, _MISSING)) is not _MISSING:
        return cast(T, done)
    return await read_with_retries(once, lane, shared_as=key)


def _forget_later(key: Hashable) -> None:
    asyncio.get_running_loop().call_later(KEPT_SECONDS, _kept.pop, key, None)


async def read_with_retries(
    read: Callable[[], T], lane: Lane = lanes.OTHER, *, shared_as: Hashable | None = None
) -> T:
    """Read the database for a stream that is already open, waiting out an outage."""
    while True:
        try:
            return await lane.run(read, patiently=True, shared_as=shared_as)
        except Refusal as refusal:
            if refusal.code is not ErrorCode.UNAVAILABLE:
                raise
        await asyncio.sleep(1)
