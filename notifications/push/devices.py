"""Registering, listing, testing and removing a player's devices."""

import re
from datetime import timedelta
from typing import Any

import httpx
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from foundation import steps
from foundation.rates import Quota, Rate
from foundation.refusals import ErrorCode, Id, Refusal, invalid, read_id, wrong_state
from notifications.push import outbox
from notifications.push.models import Device, Service
from notifications.push.sign_ins import sign_in_of, signed_in_devices, signed_out_devices
from notifications.push.web_push import read_subscription
from players import tokens
from players.callers import Caller
from players.models import Player
from players.services import apps
from players.tokens import Scope

DEVICES = Quota("PUSH_DEVICES", gettext_lazy("devices with push for one player"), 50)
TESTS = Rate("PUSH_TESTS", gettext_lazy("tests of push"), 30, 600)
FCM_TOKEN_LENGTH = 4096
#: FCM gives up on a device after as long.
UNUSED_LIFETIME = timedelta(days=270)


def register_fcm_device(*, caller: Caller, token: str) -> Device:
    _player(caller)
    if len(token) > FCM_TOKEN_LENGTH or not re.fullmatch(r"[!-~]+", token):
        message = _("A registration token is 1 to %(count)d characters of ASCII, with no spaces.")
        raise invalid("token", message % {"count": FCM_TOKEN_LENGTH})
    app = sign_in_of(caller)["app"]
    if app is None:
        raise wrong_state(_("FCM needs an app's credentials. Sign in with its clientId first."))
    name = f"{app.pk} {token}"
    return _register(caller, name, service=Service.FCM, address=token, group=f"app {app.pk}")


def register_web_push_device(*, caller: Caller, endpoint: str, p256dh: str, auth: str) -> Device:
    _player(caller)
    given = read_subscription(endpoint=endpoint, p256dh=p256dh, auth=auth)
    return _register(
        caller,
        given.endpoint,
        service=Service.WEB_PUSH,
        address=given.endpoint,
        p256dh=given.p256dh,
        auth=given.auth,
        group=httpx.URL(given.endpoint).netloc.decode(),
    )


def list_devices(*, caller: Caller) -> QuerySet[Device]:
    """A token that may not manage the account has only those of its own sign-in."""
    devices = devices_of(_player(caller))
    if caller.signed_in().allows(Scope.ACCOUNT):
        return devices
    return devices.filter(**sign_in_of(caller))


def devices_of(player: Player) -> QuerySet[Device]:
    return signed_in_devices().filter(player=player).select_related("app").order_by("created_at")


def send_test(*, caller: Caller, device_id: Id) -> Device:
    device = _get(caller, device_id)
    TESTS.use(device.player_id)
    outbox.record_test(device)
    return device


def remove_device(*, caller: Caller, device_id: Id) -> None:
    _get(caller, device_id).delete()


def clear_old_devices() -> None:
    long_ago = timezone.now() - UNUSED_LIFETIME
    steps.delete(signed_out_devices())
    steps.delete(
        Device.objects.filter(registered_at__lt=long_ago).exclude(last_sent_at__gte=long_ago)
    )


@transaction.atomic
def _register(caller: Caller, name: str, **details: Any) -> Device:
    """A known device moves to this sign-in, whoever had it."""
    if app := sign_in_of(caller)["app"]:
        apps.lock_app(app.client_id)
    player, digest = tokens.lock_active(_player(caller)), tokens.digest(name)
    DEVICES.check(devices_of(player).exclude(digest=digest).count)
    details |= sign_in_of(caller)  # again, as it may have ended while we waited for the locks
    details |= {"player": player, "language": get_language() or settings.LANGUAGE_CODE}
    now = timezone.now()
    device, _is_new = Device.objects.update_or_create(
        digest=digest,
        defaults={**details, "registered_at": now},
        create_defaults={**details, "registered_at": now, "wait_until": now},
    )
    return device


def _get(caller: Caller, device_id: Id) -> Device:
    if device := list_devices(caller=caller).filter(pk=read_id(device_id)).first():
        return device
    raise Refusal(ErrorCode.NOT_FOUND, _("There is no such device."), field="deviceId")


def _player(caller: Caller) -> Player:
    caller.actor(Scope.READ)
    return caller.as_player()
