"""The one place where passwords are checked, and guessing is throttled."""

import re

from django.contrib.auth import password_validation
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from foundation.rates import Rate
from foundation.refusals import invalid
from foundation.text import fold
from players.models import NAME_LENGTH, Player

PASSWORD_LENGTH = 256
#: Neither PostgreSQL nor UTF-8 can hold these: NUL, and halves of surrogate pairs.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")

# Guesses from one address stop at the first limit. It takes several to lock the owner out.
FAILURES_FROM_ADDRESS_FOR_NAME = Rate("FAILED_LOGINS", _("failed log-ins for one name"), 10, 300)
FAILURES_FROM_ADDRESS = Rate(
    "FAILED_LOGINS_PER_ADDRESS", _("failed log-ins from one address"), 300, 300
)
FAILURES_FOR_NAME = Rate("FAILED_LOGINS_PER_NAME", _("failed log-ins for one name"), 200, 3600)


def check_login(*, name: str, password: str, address: str) -> Player | None:
    """The active account with this name and password. Raises `Refusal` after many failures."""
    name, password = storable(name[: 8 * NAME_LENGTH]), storable(password)
    username = fold(name)
    counted = (
        (FAILURES_FROM_ADDRESS_FOR_NAME, (address, username)),
        (FAILURES_FROM_ADDRESS, address),
        (FAILURES_FOR_NAME, username),
    )
    for rate, subject in counted:  # counted beforehand, or parallel guesses would all pass
        rate.use(subject)
    player = Player.objects.named(name)
    if player is None or not player.is_active:
        make_password(password)  # takes as long as a real check
        return None
    if not player.check_password(password):
        return None
    for rate, subject in counted:
        rate.give_back(subject)
    return player


def confirm_password(*, player: Player, password: str, address: str, field: str) -> None:
    """Ask again before a grave change, so that a stolen token is not enough for it."""
    if check_login(name=player.name, password=password, address=address) != player:
        raise invalid(field, str(_("The password is wrong.")))


def check_new_password(password: str, *, field: str = "password") -> None:
    if len(password) > PASSWORD_LENGTH or _UNSTORABLE.search(password):
        message = _("A password has at most %(count)d characters, and no NUL.")
        raise invalid(field, message % {"count": PASSWORD_LENGTH})
    try:
        password_validation.validate_password(password)
    except ValidationError as error:
        raise invalid(field, " ".join(error.messages)) from None


def storable(text: str) -> str:
    """Text that is safe to look up, and matches nothing more than it did."""
    return _UNSTORABLE.sub("\ufffd", text)
