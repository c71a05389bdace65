"""Lets Django's log-in forms, the admin's too, use the throttled password check."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from foundation.refusals import Refusal
from players.models import Player
from players.passwords import check_login


class ThrottledBackend(ModelBackend):
    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> Player | None:
        if username is None or password is None:
            return None
        address = request.META.get("REMOTE_ADDR", "") if request else ""
        try:
            return check_login(name=username, password=password, address=address)
        except Refusal as refusal:
            raise ValidationError(refusal.message) from None  # the form shows it
