"""Signing in: as a guest, with a new account, or with an old one."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from foundation.rates import Rate
from foundation.refusals import ErrorCode, Refusal, wrong_state
from players import tokens
from players.callers import Caller
from players.details import clean_email, clean_player_name, free_username, name_taken
from players.models import Player, Token
from players.passwords import check_login, check_new_password
from players.services.apps import lock_app
from players.signals import access_changed
from players.tokens import Scope

NEW_PLAYERS = Rate("NEW_PLAYERS", gettext_lazy("sign-ups from one address"), 1_000, 3600)
#: One more log-in than this ends the session that has rested longest, so none is ever refused.
MOST_SESSIONS = 100


@dataclass(frozen=True)
class Session:
    player: Player
    token: str


def create_guest(
    *, caller: Caller, name: str | None = None, client_id: str | None = None
) -> Session:
    if name is None:
        name = _("Guest %(number)04d") % {"number": secrets.randbelow(10_000)}
    name = clean_player_name(name)
    NEW_PLAYERS.use(caller.address)
    with _through(client_id):
        guest = Player.objects.create(name=name, is_guest=True, password=make_password(None))
        return _begin(guest, client_id)


def sign_up(
    *,
    caller: Caller,
    name: str,
    password: str,
    email: str | None = None,
    client_id: str | None = None,
) -> Session:
    """Make an account. A guest who calls this becomes it, and keeps their tokens and matches."""
    guest = caller.actor(Scope.ACCOUNT) if caller.credential else None
    account = draft_account(address=caller.address, name=name, password=password, email=email)
    with _through(client_id):
        if guest is None:
            return _begin(save_account(account), client_id)
        player = tokens.lock_active(guest)
        if not player.is_guest:
            raise wrong_state(_("You already have an account. Sign up without its token."))
        player.name, player.username, player.email = account.name, account.username, account.email
        player.password, player.is_guest = account.password, False
        save_account(player)
        if client_id is not None:
            Token.objects.filter(pk=caller.signed_in().token_id).update(client_id=client_id)
            access_changed.send(Player, player=player)
        return Session(player, caller.token)


def draft_account(*, address: str, name: str, password: str, email: str | None) -> Player:
    """A checked account, not yet saved. Hashing is slow, so do this before taking any lock."""
    name, email = clean_player_name(name), clean_email(email)
    check_new_password(password)
    NEW_PLAYERS.use(address)
    username = free_username(name)
    return Player(name=name, username=username, email=email, password=make_password(password))


def save_account(player: Player) -> Player:
    try:
        with transaction.atomic():
            player.save()
    except IntegrityError:
        raise name_taken() from None
    return player


def log_in(*, caller: Caller, name: str, password: str, client_id: str | None = None) -> Session:
    player = check_login(name=name, password=password, address=caller.address)
    with _through(client_id):
        # The password may have been changed while it was being checked.
        if player is None or tokens.lock(player).password != player.password:
            raise wrong_login()
        for stale in player.tokens.filter(name="").order_by("-last_used_at")[MOST_SESSIONS - 1 :]:
            tokens.revoke(token_id=str(stale.pk))
        return _begin(player, client_id)


def log_out(*, caller: Caller) -> None:
    tokens.revoke(token_id=caller.signed_in().token_id)


def wrong_login() -> Refusal:
    return Refusal(ErrorCode.UNAUTHENTICATED, _("The name or the password is wrong."))


@contextmanager
def _through(client_id: str | None) -> Iterator[None]:
    with transaction.atomic():
        if client_id is not None:
            lock_app(client_id)
        yield


def _begin(player: Player, client_id: str | None) -> Session:
    token = tokens.issue(player=player, client_id=client_id or "")
    if client_id is not None:
        access_changed.send(Player, player=player)
    return Session(player, token)
