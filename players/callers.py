"""The caller of a request, and what they may do."""

from dataclasses import dataclass, field
from typing import Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from foundation.rates import Rate
from foundation.refusals import ErrorCode, Refusal
from players import app_versions, tokens
from players.models import Player, Token
from players.suspensions import check_not_suspended
from players.tokens import Credential, Scope

REQUESTS_PER_TOKEN = Rate(
    "REQUESTS_PER_TOKEN", gettext_lazy("requests with one token"), 3_000, 60, per_process=True
)
REQUESTS_PER_ADDRESS = Rate(
    "REQUESTS_PER_ADDRESS", gettext_lazy("requests from one address"), 30_000, 60, per_process=True
)


@dataclass(frozen=True)
class Caller:
    address: str
    credential: Credential | None = None
    token: str = field(default="", repr=False)
    #: The `Stolik-App` header: which build of which app is calling, by its own word.
    build: str | None = None

    @classmethod
    def identify(cls, *, address: str, authorization: str | None, build: str | None = None) -> Self:
        """Count a request and read its `Authorization`. A bad token is never anonymous access, but
        a blank value is: client libraries send one while they have no token."""
        given = (authorization or "").strip()
        REQUESTS_PER_ADDRESS.use((address, not given))
        if build:
            app_versions.check_build(build)
        if not given:
            return cls(address, build=build)
        scheme, _space, token = given.partition(" ")
        if scheme.lower() != "bearer":
            message = _("Send the token as “Authorization: Bearer TOKEN”.")
            raise Refusal(ErrorCode.UNAUTHENTICATED, message)
        credential = tokens.authenticate(token.strip())
        REQUESTS_PER_TOKEN.use(credential.token_id)
        return cls(address, credential, token.strip(), build)

    @classmethod
    def holding(cls, token: Token, *, address: str) -> Self:
        """Count a request of a page, which has found the token by a cookie."""
        REQUESTS_PER_TOKEN.use(token.pk)
        return cls(address, tokens.use(token))

    def again(self) -> Self:
        """Count a further request on the same connection, and check the token anew."""
        bearer = f"Bearer {self.token}" if self.credential else None
        return self.identify(address=self.address, authorization=bearer, build=self.build)

    @property
    def player(self) -> Player | None:
        """Whose token it is, whatever its scopes."""
        return self.credential.player if self.credential else None

    @property
    def viewer(self) -> Player | None:
        """The viewer to read as. A token without READ sees what a spectator in its space does."""
        if self.credential is None or self.credential.allows(Scope.READ):
            return self.player
        return Player.spectator_in(self.credential.player.space)

    def signed_in(self) -> Credential:
        if self.credential is None:
            message = _("Sign in first, as a guest or with an account, and send the token.")
            raise Refusal(ErrorCode.UNAUTHENTICATED, message)
        return self.credential

    def actor(self, scope: Scope, *, even_if_suspended: bool = False) -> Player:
        """The player, if their token allows this."""
        credential = self.signed_in()
        if not credential.allows(scope):
            message = _("This needs a token with the scope “%(scope)s”.") % {"scope": scope}
            raise Refusal(ErrorCode.FORBIDDEN, message)
        if scope in (Scope.PLAY, Scope.ORGANISE) and not even_if_suspended:
            check_not_suspended(credential.player)
        return credential.player

    def account(self) -> Player:
        """The player, if they have an account and their token may manage it."""
        player = self.actor(Scope.ACCOUNT)
        if player.is_guest:
            raise Refusal(ErrorCode.FORBIDDEN, _("A guest cannot do this. Sign up first."))
        return player

    def as_player(self) -> Player:
        """Whose token it is, whatever its scopes, unless it is an app's own."""
        player = self.signed_in().player
        if player.is_app_server:
            raise Refusal(ErrorCode.FORBIDDEN, _("This is an app's token, and not a player's."))
        return player

    def app_server(self) -> Player:
        """The service account, if the token is from the client credentials grant."""
        player = self.signed_in().player
        if not player.is_app_server:
            message = _("This needs an app's token, from OAuth's client credentials grant.")
            raise Refusal(ErrorCode.FORBIDDEN, message)
        return player
