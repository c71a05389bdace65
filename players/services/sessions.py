"""Signing in: as a guest, with a new account, or with an old one."""

import secrets
from dataclasses import dataclass

from django.contrib.auth import password_validation
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from foundation.rates import Rate
from foundation.refusals import ErrorCode, Refusal, invalid, wrong_state
from foundation.text import clean_line, fold
from players import tokens
from players.callers import Caller
from players.models import NAME_LENGTH, Player
from players.passwords import check_login
from players.tokens import Scope

PASSWORD_LENGTH = 256
NEW_PLAYERS = Rate("NEW_PLAYERS", gettext_lazy("sign-ups from one address"), 1_000, 3600)


@dataclass(frozen=True)
class Session:
    player: Player
    token: str


def create_guest(*, caller: Caller, name: str | None = None) -> Session:
    if name is None:
        name = _("Guest %(number)04d") % {"number": secrets.randbelow(10_000)}
    name = clean_name(name)
    NEW_PLAYERS.use(caller.address)
    with transaction.atomic():
        guest = Player.objects.create(name=name, is_guest=True, password=make_password(None))
        return Session(guest, tokens.issue(player=guest))


def sign_up(*, caller: Caller, name: str, password: str, email: str | None = None) -> Session:
    """Make an account. A guest who calls this becomes it, and keeps their tokens and matches."""
    guest = caller.actor(Scope.ACCOUNT) if caller.credential else None
    name, email = clean_name(name), clean_email(email)
    check_new_password(password)
    NEW_PLAYERS.use(caller.address)
    hashed = make_password(password)  # slow, so done before any lock is taken
    try:
        with transaction.atomic():
            player = (
                Player.objects.select_for_update(no_key=True).get(pk=guest.pk)
                if guest
                else Player()
            )
            if guest and not player.is_guest:
                raise wrong_state(_("You already have an account. Sign up without its token."))
            player.name, player.username, player.email = name, fold(name), email
            player.password, player.is_guest = hashed, False
            player.save()
            return Session(player, caller.token if guest else tokens.issue(player=player))
    except IntegrityError:
        raise name_taken() from None


def log_in(*, caller: Caller, name: str, password: str) -> Session:
    player = check_login(name=name, password=password, address=caller.address)
    if player is None:
        raise Refusal(ErrorCode.UNAUTHENTICATED, _("The name or the password is wrong."))
    return Session(player, tokens.issue(player=player))


def log_out(*, caller: Caller) -> None:
    tokens.revoke(token_id=caller.signed_in().token_id)


def clean_name(name: str) -> str:
    return clean_line(name, field="name", max_length=NAME_LENGTH)


def name_taken() -> Refusal:
    return Refusal(ErrorCode.NAME_TAKEN, _("This name is taken. Choose another."), field="name")


def clean_email(email: str | None) -> str:
    if not email:
        return ""
    email = clean_line(email, field="email", max_length=254)
    try:
        validate_email(email)
    except ValidationError as error:
        raise invalid("email", " ".join(error.messages)) from None
    return email


def check_new_password(password: str, *, field: str = "password") -> None:
    if len(password) > PASSWORD_LENGTH or "\0" in password:
        message = _("A password has at most %(count)d characters, and no NUL.")
        raise invalid(field, message % {"count": PASSWORD_LENGTH})
    try:
        password_validation.validate_password(password)
    except ValidationError as error:
        raise invalid(field, " ".join(error.messages)) from None
