"""Bounds what waits in memory for clients that do not read.

The web server reports each connection whose buffer is full. One that then takes nothing is closed,
and so are those that have been still for longest, whenever all together hold too much.
"""

import asyncio
import logging
import time
from collections.abc import Hashable

from starlette.types import Scope

from foundation import metrics

STALLED_SECONDS = 15
PROCESS_BYTES = 64 * 1024 * 1024

logger = logging.getLogger(__name__)


class _Full:
    def __init__(self, transport: asyncio.WriteTransport) -> None:
        self.transport = transport
        self.size, self.since = transport.get_write_buffer_size(), time.monotonic()
        self.emptied = asyncio.Event()


_full: dict[Hashable, _Full] = {}
_next_check: asyncio.TimerHandle | None = None


def filled(transport: asyncio.WriteTransport) -> Hashable:
    """Gives the key for `emptied`."""
    key = tuple((transport.get_extra_info("peername") or (id(transport),))[:2])
    _full[key] = _Full(transport)
    _check_within(0.01)
    return key


def emptied(key: Hashable) -> None:
    """Or closed."""
    if full := _full.pop(key, None):
        full.emptied.set()


async def room(scope: Scope) -> None:
    """Wait until this connection can take more, so that no answer is made only to be held."""
    while full := _full.get(scope["peer"]):
        await full.emptied.wait()


def _check_within(seconds: float) -> None:
    global _next_check
    loop = asyncio.get_running_loop()
    if _next_check and _next_check.when() > loop.time() + seconds:
        _next_check.cancel()
        _next_check = None
    _next_check = _next_check or loop.call_later(seconds, _check)


def _check() -> None:
    global _next_check
    now, _next_check = time.monotonic(), None
    for full in _full.values():
        size = full.transport.get_write_buffer_size()
        full.size, full.since = size, now if size < full.size else full.since
    held = 0
    for key, full in sorted(_full.items(), key=lambda item: -item[1].since):
        if now - full.since > STALLED_SECONDS:
            _close(key, "stalled")
        elif held and held + full.size > PROCESS_BYTES:  # one answer alone may be of any size
            _close(key, "memory")
        else:
            held += full.size
    if _full:
        _check_within(0.5)


def _close(key: Hashable, reason: str) -> None:
    logger.warning("A client that does not read is cut off", extra={"reason": reason})
    metrics.CUT_OFF.labels(reason).inc()
    _full[key].transport.abort()  # a close frame would only wait behind the rest
    emptied(key)
