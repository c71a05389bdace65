"""Counts a client's open connections, and tells when one must end."""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime

from django.utils.translation import gettext_lazy as _

from api.streams.hub import Inbox, hub
from foundation.news import Notice
from foundation.rates import Quota
from players import tokens
from players.callers import Caller

SOCKETS_PER_PLAYER = Quota("SOCKETS_PER_PLAYER", _("open sockets and streams for one player"), 50)
SOCKETS_PER_ADDRESS = Quota(
    "SOCKETS_PER_ADDRESS", _("open sockets and streams from one address"), 2_000
)

#: In this process, by address and by player.
_open: Counter[str] = Counter()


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


@contextmanager
def session(caller: Caller) -> Iterator[Inbox]:
    """An inbox whose `get` returns when the caller's token is revoked, or raises `HubClosed`."""
    credential = caller.credential
    if credential is None:
        with hub.listen("anonymous", "", lambda _ids, _since: ()) as inbox:
            yield inbox
        return
    with (
        counted(SOCKETS_PER_PLAYER, credential.player.pk),
        hub.listen("token", credential.token_id, _poll) as inbox,
    ):
        yield inbox


def _poll(ids: Collection[str], _since: datetime) -> Iterator[Notice]:
    return map(tokens.revocation, set(ids) - tokens.still_valid(ids))
