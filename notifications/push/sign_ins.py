"""Ties a device to the sign-in that registered it."""

from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from oauth2_provider.models import RefreshToken

from notifications.push.models import Device
from players import tokens
from players.callers import Caller
from players.services import apps


def sign_in_of(caller: Caller) -> dict[str, Any]:
    """A device's fields for it. OAuth's tokens are renewed, and their family is what lasts."""
    if own := tokens.stored(caller.token):
        app = apps.find_app(own.client_id) if own.client_id else None
        return {"app": app, "token": own, "token_family": None}
    renewing = RefreshToken.objects.filter(access_token__token_checksum=tokens.digest(caller.token))
    if granted := renewing.first():
        return {"app": granted.application, "token": None, "token_family": granted.token_family}
    raise tokens.bad_token()


def signed_in_devices() -> QuerySet[Device]:
    """The OAuth library revokes tokens without telling us, so this is asked before each use."""
    renewable = RefreshToken.objects.filter(
        token_family=OuterRef("token_family"), revoked=None, access_token__isnull=False
    )
    # A guest who revokes an app keeps their token, which then no longer names the app.
    holds_token = Q(token__isnull=False, app=None) | Q(token__client_id=F("app__client_id"))
    return Device.objects.filter(holds_token | Exists(renewable))


def signed_out_devices() -> QuerySet[Device]:
    return Device.objects.exclude(Exists(signed_in_devices().filter(pk=OuterRef("pk"))))
