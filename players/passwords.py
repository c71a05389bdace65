"""The one place where a name and password are checked, and guessing is throttled."""

from django.contrib.auth.hashers import make_password
from django.utils.translation import gettext_lazy as _

from foundation.rates import Rate
from foundation.text import fold
from players.models import NAME_LENGTH, Player

# A stranger's guesses use up the first limit only, so they do not lock the owner out.
FAILURES_FROM_ADDRESS_FOR_NAME = Rate("FAILED_LOGINS", _("failed log-ins for one name"), 10, 300)
FAILURES_FROM_ADDRESS = Rate(
    "FAILED_LOGINS_PER_ADDRESS", _("failed log-ins from one address"), 300, 300
)
FAILURES_FOR_NAME = Rate("FAILED_LOGINS_PER_NAME", _("failed log-ins for one name"), 200, 3600)


def check_login(*, name: str, password: str, address: str) -> Player | None:
    """The active account with this name and password. Raises `Refusal` after many failures."""
    username = fold(name[: 8 * NAME_LENGTH]).replace("\0", "\ufffd")
    counted = (
        (FAILURES_FROM_ADDRESS_FOR_NAME, (address, username)),
        (FAILURES_FROM_ADDRESS, address),
        (FAILURES_FOR_NAME, username),
    )
    for rate, subject in counted:  # counted beforehand, or parallel guesses would all pass
        rate.use(subject)
    player = Player.objects.filter(username=username, is_active=True).first()
    if player is None:
        make_password(password)  # takes as long as a real check
        return None
    if not player.check_password(password):
        return None
    for rate, subject in counted:
        rate.give_back(subject)
    return player
