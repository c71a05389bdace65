"""Counts a client's open connections, and tells when one must end."""

import asyncio
import gc
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime

from django.utils.translation import gettext_lazy as _

from api.streams.hub import Inbox, hub
from api.streams.presence import tracker
from foundation.pubsub import Notice
from foundation.rates import Quota
from players import tokens
from players.callers import Caller

SOCKETS_PER_PLAYER = Quota("SOCKETS_PER_PLAYER", _("open sockets and streams for one player"), 50)
SOCKETS_PER_ADDRESS = Quota(
    "SOCKETS_PER_ADDRESS", _("open sockets and streams from one address"), 2_000
)
SUBSCRIPTIONS_PER_ADDRESS = Quota(
    "SUBSCRIPTIONS_PER_ADDRESS", _("subscriptions from one address"), 10_000
)

#: In this process, by address and by player.
_open: Counter[str] = Counter()
_closed = 0
_CLOSED_BEFORE_COLLECTING = 200


@contextmanager
def counted(quota: Quota, subject: object) -> Iterator[None]:
    key = f"{quota.name} {subject}"
    quota.check(lambda: _open[key])
    _open[key] += 1
    try:
        yield
    finally:
        _open[key] -= 1
        if not _open[key]:
            del _open[key]
        if quota is not SUBSCRIPTIONS_PER_ADDRESS:
            _note_closing()


def _note_closing() -> None:
    """A closed socket is a cycle of old objects, which Python by itself seldom collects."""
    global _closed
    _closed += 1
    if _closed == _CLOSED_BEFORE_COLLECTING:
        asyncio.get_running_loop().call_later(0.5, _collect)


def _collect() -> None:
    """Collecting takes time for each open socket too, so enough must have closed to be worth it."""
    global _closed
    if _closed >= len(hub.inboxes) // 4:
        _closed = 0
        gc.collect()
    else:
        asyncio.get_running_loop().call_later(0.5, _collect)


@contextmanager
def session(caller: Caller) -> Iterator[Inbox]:
    """An inbox whose `get` returns when the caller's token is revoked, or raises `HubClosed`.
    Meanwhile the caller is online."""
    credential = caller.credential
    if credential is None:
        with hub.listen("anonymous", "") as inbox:
            yield inbox
        return
    with (
        counted(SOCKETS_PER_PLAYER, credential.player.pk),
        hub.listen("token", credential.token_id, _poll) as inbox,
        tracker.online(credential.player.pk),
    ):
        yield inbox


def _poll(ids: Collection[str], _since: datetime) -> Iterator[Notice]:
    return map(tokens.revocation, set(ids) - tokens.still_valid(ids))
