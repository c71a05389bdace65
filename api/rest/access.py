"""Who may call a route. The type of its first parameter says so, and says what it is given."""

from dataclasses import dataclass
from typing import Annotated, Self, get_args

from django.http import HttpRequest

from players import app_versions
from players.callers import Caller
from players.models import Player
from players.tokens import Scope

Anyone = Caller
SignedIn = Annotated[Caller, None]
Owner = Annotated[Caller, Scope.ACCOUNT]
Reader = Annotated[Player, Scope.READ]
ReadingCaller = Annotated[Caller, Scope.READ]
Playing = Annotated[Player, Scope.PLAY]
#: For what a player hears and shows, which a suspension leaves to them.
Choosing = Annotated[Player, Scope.PLAY, "even if suspended"]
PlayingCaller = Annotated[Caller, Scope.PLAY]
Subscriber = Annotated[Player, Scope.WEBHOOKS]
#: With a token from the client credentials grant.
AppServer = Annotated[Caller, "app server"]


@dataclass(frozen=True)
class Access:
    """A route's `auth`. It reads the `Authorization` header, and never a cookie."""

    needs_token: bool = False
    scope: Scope | None = None
    wants_player: bool = False
    is_for_app_server: bool = False
    even_if_suspended: bool = False

    @classmethod
    def declared_by(cls, annotation: object) -> Self:
        if annotation is Anyone:
            return cls()
        if annotation is AppServer:
            return cls(needs_token=True, is_for_app_server=True)
        if annotation is Choosing:
            return cls(
                needs_token=True, scope=Scope.PLAY, wants_player=True, even_if_suspended=True
            )
        wanted, scope = get_args(annotation)
        return cls(needs_token=True, scope=scope, wants_player=wanted is Player)

    def __call__(self, request: HttpRequest) -> Caller:
        caller = Caller.identify(
            address=request.META.get("REMOTE_ADDR", ""),
            authorization=request.headers.get("Authorization"),
            build=request.headers.get(app_versions.HEADER),
        )
        if self.is_for_app_server:
            caller.app_server()
        elif self.scope:
            caller.actor(self.scope, even_if_suspended=self.even_if_suspended)
        elif self.needs_token:
            caller.signed_in()
        return caller

    def subject(self, caller: Caller) -> Caller | Player:
        return caller.signed_in().player if self.wants_player else caller
