"""The page on which a player lets an app in."""

import re
from typing import Any
from urllib.parse import urlsplit

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.translation import gettext as _
from oauth2_provider.exceptions import FatalClientError, OAuthToolkitError
from oauth2_provider.http import OAuth2ResponseRedirect
from oauth2_provider.settings import oauth2_settings
from oauth2_provider.views.mixins import OAuthLibMixin
from oauthlib.common import add_params_to_uri
from oauthlib.oauth2 import AccessDeniedError, InvalidRequestError, OAuth2Error

from players import browsers
from players.oauth import redirects
from players.oauth.parameters import only
from players.oauth_settings import OAUTH2_PROVIDER
from players.pages.base import Page

_PARAMETERS = frozenset(
    {"client_id", "redirect_uri", "response_type", "scope", "state"}
    | {"code_challenge", "code_challenge_method"}
)
_S256_CHALLENGE = re.compile(r"[\w-]{43}", re.ASCII)


class ConsentPage(OAuthLibMixin, Page):  # type: ignore[misc]
    """It always asks. The answer is posted to the same address, which is checked again."""

    template_name = "players/consent.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self._respond(request, is_allowed=None)

    def post(self, request: HttpRequest) -> HttpResponse:
        is_allowed: bool | None = "allow" in request.POST
        asked, player = request.POST.get("player"), browsers.player_of(request)
        if asked and player and asked != str(player.pk):  # another has signed in since
            is_allowed = None
        request.POST = QueryDict()
        return self._respond(request, is_allowed=is_allowed)

    def _respond(self, request: HttpRequest, *, is_allowed: bool | None) -> HttpResponse:
        asked = only(_PARAMETERS, request.GET)
        if asked is None:
            return self._dead_end(_("A parameter is repeated, too long or unreadable."))
        if "redirect_uri" in asked and not redirects.is_allowed(str(asked["redirect_uri"])):
            return self._dead_end(_("The address to return to is not one that the app registered."))
        request.META["QUERY_STRING"] = asked.urlencode()
        # Before any redirect to the app, or a mere link could send a visitor anywhere.
        if (player := browsers.player_of(request)) is None:
            return redirect_to_login(request.get_full_path())
        request.user = player  # whom the library gives the code for
        try:
            scopes, credentials = self.validate_authorization_request(request)
        except FatalClientError as error:
            if "client_id" in error.oauthlib_error.description:
                return self._dead_end(_("There is no such app."))
            return self._dead_end(_("The address to return to is not one that the app registered."))
        except OAuthToolkitError as error:
            return self._send_back_with(error.oauthlib_error)
        checked = credentials.pop("request")
        if checked.code_challenge_method != "S256" or not _S256_CHALLENGE.fullmatch(
            checked.code_challenge
        ):
            return self._send_back_with(InvalidRequestError("Use PKCE with S256.", request=checked))
        if is_allowed is None:
            return self._ask(checked.client, scopes, checked.redirect_uri)
        if not is_allowed:
            return self._send_back_with(AccessDeniedError(request=checked))
        uri, *_rest = self.create_authorization_response(
            request, " ".join(dict.fromkeys(scopes)), credentials, allow=True
        )
        return _send_back(checked.redirect_uri, uri)

    def _ask(self, app: Any, scopes: list[str], redirect_uri: str) -> HttpResponse:
        place = urlsplit(redirect_uri)
        return self.render_to_response(
            {
                "app": app,
                "rights": [text for s, text in OAUTH2_PROVIDER["SCOPES"].items() if s in scopes],
                "destination": place.hostname
                if place.scheme in ("http", "https")
                else place.scheme,
            }
        )

    def _send_back_with(self, error: OAuth2Error) -> HttpResponse:
        issuer = oauth2_settings.oauth2_authorization_server_issuer(self.request)
        answer = add_params_to_uri(error.redirect_uri, [*error.twotuples, ("iss", issuer)])
        return _send_back(error.redirect_uri, answer)

    def _dead_end(self, cause: str) -> HttpResponse:
        return self.say(_("This app’s link does not work"), cause, status=400)


def _send_back(address: str, answer: str) -> HttpResponse:
    """Any scheme will do: the address has matched one that was checked at registration."""
    # The library's answer has lost the slashes of `myapp://`, by which an app knows its address.
    uri = f"{address.partition('?')[0]}?{urlsplit(answer).query}"
    response: HttpResponse = OAuth2ResponseRedirect(uri, [urlsplit(uri).scheme])
    return response
