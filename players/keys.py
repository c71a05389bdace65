"""Request keys, which make a retry return the first answer instead of acting twice."""

import dataclasses
import hashlib
import json
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from foundation import statements, steps
from foundation.refusals import ErrorCode, Refusal, invalid
from players.models import NewPlayerKey, Player, RequestKey

KEY_LENGTH = 255
KEY_LIFETIME = timedelta(days=8)


def claim(*, player: Player, key: str | None, request: object, result: object) -> str | None:
    """Reserve a key for a request that is about to make `result`, or give the earlier result.

    Call it first in the request's transaction. A twin that arrives meanwhile waits on the unique
    index, and a refusal rolls the reservation back. `request` is the action's name and arguments.
    """
    if key is None:
        return None
    check(key)
    mine = RequestKey(
        player_id=player.pk, key=_digest(key), request=_digest(request), result=str(result)
    )
    if statements.insert(mine, unless_present=True):
        return None
    earlier = RequestKey.objects.get(player=player, key=mine.key)
    if earlier.request != mine.request:
        raise reused()
    return earlier.result


def check(key: str) -> None:
    if not 0 < len(key) <= KEY_LENGTH or not key.isprintable():
        raise invalid(
            "key", _("A key is 1 to %(count)d printable characters.") % {"count": KEY_LENGTH}
        )


def reused() -> Refusal:
    message = _("This key was used for a different request. Make a new key for each one.")
    return Refusal(ErrorCode.KEY_REUSED, message, field="key")


def forget_old_keys() -> None:
    for model in (RequestKey, NewPlayerKey):
        steps.delete(model.objects.filter(created_at__lt=timezone.now() - KEY_LIFETIME))


def _digest(value: object) -> UUID:
    text = _encode(value)
    return UUID(bytes=hashlib.sha256(text.encode()).digest()[:16])


def _plain(value: Any) -> object:
    return vars(value) if dataclasses.is_dataclass(value) else str(value)


_encode = json.JSONEncoder(sort_keys=True, default=_plain).encode
