"""Lets the many readers of one change share the work of reading and rendering it."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Any, TypeVar

from api.threads import in_thread
from foundation.refusals import ErrorCode, Refusal

T = TypeVar("T")

_running: dict[Hashable, asyncio.Future[Any]] = {}


async def shared(key: Hashable, work: Callable[[], Awaitable[T]]) -> T:
    """Do the work, or join those who are doing it under the same key at this moment."""
    if key not in _running:
        _running[key] = asyncio.ensure_future(work())
        _running[key].add_done_callback(lambda _done: _running.pop(key))
    result: T = await asyncio.shield(_running[key])  # one reader leaving must not stop the others
    return result


async def patiently(read: Callable[[], T]) -> T:
    """Read the database for a stream that is already open, waiting out an outage."""
    while True:
        try:
            return await in_thread(read)
        except Refusal as refusal:
            if refusal.code is not ErrorCode.UNAVAILABLE:
                raise
        await asyncio.sleep(1)
