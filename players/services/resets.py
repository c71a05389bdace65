"""Resetting a forgotten password by email. No answer tells whether an address is known."""

import logging
from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.db import transaction
from django.db.models import Value
from django.db.models.functions import Lower
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from foundation.background import TaskHandle
from foundation.rates import Rate
from foundation.refusals import Refusal, invalid, read_id
from players import tokens
from players.details import clean_email
from players.models import Player, ResetRequest
from players.passwords import check_new_password, storable
from players.services.accounts import replace_password

SEND_RESET_EMAIL: TaskHandle[[int]] = TaskHandle()

RESETS_FOR_EMAIL = Rate("RESETS_PER_EMAIL", gettext_lazy("resets for one email address"), 5, 3600)
RESETS_FROM_ADDRESS = Rate("RESETS_PER_ADDRESS", gettext_lazy("resets from one address"), 100, 3600)
RETRY_AFTER = timedelta(minutes=1)
GIVE_UP_AFTER = timedelta(hours=1)
#: An address is not verified, so strangers can make any number of accounts with it.
ACCOUNTS_IN_AN_EMAIL = 10

logger = logging.getLogger(__name__)


def request_reset(*, address: str, email: str) -> None:
    """Only the worker looks the address up, so not even the time taken gives it away."""
    if not (email := clean_email(email)):
        raise invalid("email", _("Give the email address of your account."))
    RESETS_FROM_ADDRESS.use(address)
    RESETS_FOR_EMAIL.use(email.lower())
    request = ResetRequest.objects.create(email=email, language=translation.get_language())
    SEND_RESET_EMAIL.enqueue(request.pk)


def send_reset_email(*, request_id: int) -> None:
    now = timezone.now()
    requests = ResetRequest.objects.filter(pk=request_id)
    if not requests.filter(due_at__lte=now).update(due_at=now + RETRY_AFTER):
        return  # sent already, or being sent
    try:
        for request in requests:
            _send(request)
    except OSError as error:  # SMTP's errors are among these, and their text may name the address
        logger.warning("A password reset email could not be sent: %s", type(error).__name__)
    else:
        requests.delete()


def any_waiting(_by: datetime) -> bool:
    return ResetRequest.objects.exists()


def resend_reset_emails() -> None:
    now = timezone.now()
    ResetRequest.objects.filter(created_at__lt=now - GIVE_UP_AFTER).delete()
    # Few at a time, so that a silent mail server leaves threads for webhooks.
    for request in ResetRequest.objects.filter(due_at__lte=now).order_by("due_at")[:4]:
        SEND_RESET_EMAIL.enqueue(request.pk)


def player_to_reset(code: str) -> Player:
    """Whose code this is. It lapses with time, and when the password or the address changes."""
    player_id, _dash, proof = storable(code).partition("-")
    player = Player.objects.filter(pk=read_id(player_id), is_active=True).first()
    if player is None or not default_token_generator.check_token(player, proof):
        raise _bad_code()
    return player


def reset_password(*, code: str, password: str) -> Player:
    player = player_to_reset(code)
    check_new_password(password)
    hashed = make_password(password)
    with transaction.atomic():
        tokens.lock(player)
        return replace_password(player=player_to_reset(code), hashed=hashed)


def _send(request: ResetRequest) -> None:
    accounts = (
        Player.objects.alias(address=Lower("email"))
        .filter(address=Lower(Value(request.email)), is_active=True, username__isnull=False)
        .order_by("created_at")[:ACCOUNTS_IN_AN_EMAIL]
    )
    if links := [(player.name, _link(player)) for player in accounts]:
        with translation.override(request.language):
            text = render_to_string("players/reset_email.txt", {"links": links})
            send_mail(_("Reset your Stolik password"), text, None, [accounts[0].email])


def _link(player: Player) -> str:
    code = f"{player.pk.hex}-{default_token_generator.make_token(player)}"
    return f"{settings.PUBLIC_URL}{reverse('players:reset', args=[code])}"


def _bad_code() -> Refusal:
    return invalid("code", _("This link has been used or has expired. Ask for a new one."))
