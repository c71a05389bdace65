"""A player's list of tokens, and those that they make for their own programs."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from foundation.rates import Quota
from foundation.refusals import ErrorCode, Id, Refusal, invalid, read_id
from players import tokens
from players.callers import Caller
from players.details import clean_name
from players.models import Token
from players.tokens import Scope

PERSONAL_TOKENS = Quota("PERSONAL_TOKENS", gettext_lazy("personal tokens"), 50)


@dataclass(frozen=True)
class NewToken:
    stored: Token
    #: The token itself, which cannot be read again.
    token: str


def list_tokens(*, caller: Caller) -> list[Token]:
    """Sessions and personal tokens, newest first. Apps' tokens are in `apps.authorised_apps`."""
    return list(caller.actor(Scope.ACCOUNT).tokens.order_by("-created_at"))


def create_token(*, caller: Caller, name: str, scopes: Collection[Scope]) -> NewToken:
    player, name = caller.actor(Scope.ACCOUNT), clean_name(name)
    if not scopes:
        raise invalid("scopes", _("Give at least one scope."))
    with transaction.atomic():
        tokens.lock(player)
        if not tokens.still_valid([caller.signed_in().token_id]):
            raise tokens.bad_token()
        PERSONAL_TOKENS.check(player.tokens.exclude(name="").count)
        # A token that an app makes is the app's too, and goes when the app is revoked.
        client_id = player.tokens.get(pk=caller.signed_in().token_id).client_id
        granted = [scope for scope in Scope if scope in scopes]
        token = tokens.issue(player=player, name=name, scopes=granted, client_id=client_id)
        return NewToken(player.tokens.get(digest=tokens.digest(token)), token)


def revoke_token(*, caller: Caller, token_id: Id) -> Token:
    stored = caller.actor(Scope.ACCOUNT).tokens.filter(pk=read_id(token_id)).first()
    if stored is None:
        raise Refusal(ErrorCode.NOT_FOUND, _("There is no such token."), field="tokenId")
    tokens.revoke(token_id=str(stored.pk))
    return stored
