"""Request keys for making a guest or an account, when the sender has no token yet.

A repeat is answered with a token, so knowing the key must not be enough to get one. An account's
repeat brings the password. A guest's must have a random key and come soon, and unless it is a UUID
from the same address, it counts only while the token is unused, as a lost one is.
"""

import json
import re
from dataclasses import dataclass
from datetime import timedelta
from itertools import pairwise

from django.utils import timezone
from django.utils.translation import gettext as _

from foundation import statements
from foundation.refusals import ErrorCode, Refusal
from players import keys, tokens
from players.models import NewPlayerKey, Player, Token

REPEAT_WITHIN = timedelta(minutes=15)

_UUID = re.compile(
    "[0-9a-f]{8}-[0-9a-f]{4}-(?P<version>[0-9a-f])[0-9a-f]{3}-[0-9a-f]{4}-[0-9a-f]{12}"
)
_EXAMPLE_UUID = "550e8400-e29b-41d4-a716-446655440000"
_COUNTER = re.compile("[0-9]{6}|[0-9]{4}-[0-9]{2}-")
_HEXADECIMAL = re.compile("[0-9a-f]{32,}")
_ULID = re.compile("[0-7][0-9A-HJKMNP-TV-Z]{25}")
_MIXED_CASE = re.compile("[A-Za-z0-9_+/=-]{21,}")


@dataclass(frozen=True)
class Key:
    text: str
    address: str

    def __post_init__(self) -> None:
        keys.check(self.text)

    def claim(self, *, player: Player, request: list[str | None]) -> NewPlayerKey | None:
        """Reserve it for a player who is about to be saved, or give its earlier use.

        A twin that arrives meanwhile waits on the unique index, and a refusal rolls it back.
        """
        # Strangers may well both choose "1".
        scope = "" if is_random(self.text) else self.address
        mine = NewPlayerKey(
            key=_digest(self.text, scope),
            request=_digest(self.text, *request),
            address=_digest(self.text, self.address),
            player_id=player.pk,
        )
        if statements.insert(mine, unless_present=True):
            return None
        earlier = NewPlayerKey.objects.select_related("player").get(key=mine.key)
        if earlier.request != mine.request:
            raise keys.reused()
        return earlier

    def token_for(self, player: Player) -> str | None:
        """The token to issue, if this key is fit to fetch it again."""
        if not is_random(self.text):
            return None
        return tokens.PREFIX + tokens.derive("new player", f"{player.pk} {self.text}")

    def guests_token(self, earlier: NewPlayerKey) -> str:
        """The token that the first request got."""
        if (token := self.token_for(earlier.player)) is None:
            raise _spent(
                _(
                    "This key has made a guest already, and is too easy to guess for the token to "
                    "be given again. Use a random UUID."
                )
            )
        row, guest = tokens.stored(token), earlier.player
        is_recent = timezone.now() - earlier.created_at <= REPEAT_WITHIN
        if row and is_recent and guest.is_guest and guest.is_active:
            is_unused = row.last_used_at < row.created_at
            # Other random-looking text may be the hash of something that is easy to guess.
            is_uuid = _UUID.search(self.text.lower()) is not None
            if is_unused or (is_uuid and earlier.address == _digest(self.text, self.address)):
                return token
        raise _spent(
            _("This key has made a guest already, whose token is not given again. Make a new key.")
        )


def mark_unused(token: str) -> None:
    """A use is written down only if the last one is long ago."""
    long_ago = timezone.now() - 2 * tokens.LAST_USED_STEP
    Token.objects.filter(digest=tokens.digest(token)).update(last_used_at=long_ago)


def is_random(key: str) -> bool:
    """Whether it looks like a random UUID, ULID or Nano ID, and not like a counter or words."""
    if uuid := _UUID.search(key.lower()):
        return uuid["version"] in "47" and uuid[0] != _EXAMPLE_UUID and _is_varied(uuid[0])
    if _HEXADECIMAL.fullmatch(key.lower()) or _ULID.fullmatch(key):
        return _is_varied(key.lower())
    kinds = [(c.isupper(), c.islower()) for c in key]
    is_mixed = sum(a != b for a, b in pairwise(kinds)) >= 0.38 * len(key)
    return bool(_MIXED_CASE.fullmatch(key)) and is_mixed and not _COUNTER.search(key)


def _is_varied(key: str) -> bool:
    digits = key.replace("-", "")
    in_step = sum(abs(ord(a) - ord(b)) <= 1 for a, b in pairwise(digits))
    return len(set(digits)) >= 8 and in_step < 0.6 * len(digits)


def _digest(*parts: str | None) -> str:
    return tokens.derive("new player's key", json.dumps(parts))


def _spent(message: str) -> Refusal:
    return Refusal(ErrorCode.KEY_REUSED, message, field="key")
