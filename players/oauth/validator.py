"""Makes the library issue tokens under our locks, so that a code or a refresh token works once."""

from typing import Any

from django.db import transaction
from oauth2_provider.models import AccessToken, Grant, RefreshToken, revoke_access_token
from oauth2_provider.oauth2_validators import OAuth2Validator
from oauthlib.oauth2 import InvalidGrantError

from foundation.refusals import Refusal
from players import tokens
from players.models import Player
from players.services.apps import lock_app
from players.signals import access_changed

#: Of one player in one app. One more sign-in ends the one that was renewed longest ago.
MOST_SIGN_INS = 20


class Validator(OAuth2Validator):  # type: ignore[misc]
    @transaction.atomic
    def save_bearer_token(self, token: Any, request: Any, *args: Any, **kwargs: Any) -> None:
        try:
            app = lock_app(request.client.client_id)
            player = tokens.lock_active(request.user)
        except Refusal:
            raise InvalidGrantError(request=request) from None
        if not _spend(request):
            raise InvalidGrantError(request=request)
        super().save_bearer_token(token, request, *args, **kwargs)
        held = AccessToken.objects.filter(user=player, application=app).order_by("-pk")
        for stale in held[MOST_SIGN_INS:]:
            revoke_access_token(stale)
        access_changed.send(Player, player=player)

    def invalidate_authorization_code(self, *args: Any, **kwargs: Any) -> None:
        """`save_bearer_token` has done it."""


def _spend(request: Any) -> bool:
    """False if a twin request, or a revocation, came first."""
    if request.grant_type == "refresh_token":
        unused = RefreshToken.objects.filter(pk=request.refresh_token_instance.pk, revoked=None)
        return bool(unused.select_for_update())
    deleted, _kinds = Grant.objects.filter(code=request.code, application=request.client).delete()
    return bool(deleted)
