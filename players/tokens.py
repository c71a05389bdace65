"""Issues, checks and revokes bearer tokens."""

import hashlib
import secrets
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from django.utils import timezone
from django.utils.translation import gettext as _

from foundation import news
from foundation.refusals import ErrorCode, Refusal
from foundation.statements import Lookup
from players.models import Player, Token

PREFIX = "stolik_"
#: `last_used_at` is this coarse, so that a request seldom writes it.
LAST_USED_STEP = timedelta(hours=1)

_by_digest = Lookup(Token.objects.select_related("player"), "digest")


class Scope(StrEnum):
    #: See the player's private matches and their own side of each match.
    READ = "read"
    #: Create, join and play matches, and enter tournaments. It includes READ.
    PLAY = "play"
    #: Run the player's own tournaments. It does not show their fleets or cards.
    ORGANISE = "organise"
    WEBHOOKS = "webhooks"
    #: Change, export or delete the account, and manage its tokens.
    ACCOUNT = "account"


@dataclass(frozen=True)
class Credential:
    """What a token proves."""

    player: Player
    token_id: str
    scopes: frozenset[str]

    def allows(self, scope: Scope) -> bool:
        return scope in self.scopes or (scope is Scope.READ and Scope.PLAY in self.scopes)


def issue(*, player: Player, scopes: Iterable[Scope] = Scope) -> str:
    token = PREFIX + secrets.token_urlsafe(32)
    Token.objects.create(player=player, digest=_digest(token), scopes=" ".join(scopes))
    return token


def authenticate(token: str) -> Credential:
    for stored in _by_digest(_digest(token)):
        if stored.player.is_active:
            now = timezone.now()
            if now - stored.last_used_at > LAST_USED_STEP:
                Token.objects.filter(pk=stored.pk).update(last_used_at=now)
            return Credential(stored.player, str(stored.pk), frozenset(stored.scopes.split()))
    raise bad_token()


def still_valid(token_ids: Collection[str]) -> set[str]:
    """Which of these credentials would be accepted now. Open streams ask every few seconds."""
    valid = Token.objects.filter(pk__in=token_ids, player__is_active=True)
    return set(map(str, valid.values_list("pk", flat=True)))


def revoke(*, token_id: str) -> None:
    Token.objects.filter(pk=token_id).delete()
    news.announce(revocation(token_id))


def revocation(token_id: str) -> news.Notice:
    return news.Notice((news.topic("token", token_id),), token_id, version=1)


def bad_token() -> Refusal:
    message = _("The token is unknown, expired or revoked. Sign in again.")
    return Refusal(ErrorCode.UNAUTHENTICATED, message)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
