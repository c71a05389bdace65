"""Lets one rendering serve every reader, though it holds ids that only some of them may see.

While `sealing`, such an id is written with the players whom it is for. `unseal` then leaves each
reader the id or null.
"""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from secrets import token_hex
from uuid import UUID

from strawberry import ID

from players.models import Player

#: It never leaves the process, so no user's text can pass for a seal.
_MARK = token_hex(16)
_SEALED = re.compile(rf'"{_MARK}([^ "]+) ([^"]*)"'.encode())

_is_sealing = ContextVar("is_sealing", default=False)


@contextmanager
def sealing() -> Iterator[None]:
    token = _is_sealing.set(True)
    try:
        yield
    finally:
        _is_sealing.reset(token)


def only_for(players: Collection[UUID | None], id: UUID, viewer: Player | None) -> ID | None:
    if _is_sealing.get():
        return ID(f"{_MARK}{id} {' '.join(map(str, players))}")
    return ID(str(id)) if viewer and viewer.pk in players else None


def unseal(json: bytes, viewer: Player | None) -> bytes:
    if _MARK.encode() not in json:
        return json
    own = str(viewer.pk).encode() if viewer else None
    return _SEALED.sub(lambda it: b'"%b"' % it[1] if own and own in it[2] else b"null", json)
