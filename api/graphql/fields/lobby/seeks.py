"""Quick pairing."""

from collections.abc import Callable
from typing import Annotated, Any

from api.graphql.context import Info
from api.graphql.payloads import Key, Payload, mutation
from api.types.arguments import SeekId
from api.types.describe import argument, field, output, resolver
from api.types.lobby import Seek, SeekInput
from api.types.matches import Match
from games.lobby import models, reading, services
from players.tokens import Scope


@output
class SeekPayload(Payload):
    """The answer to a change of a seek."""

    seek: Seek | None = field("The seek as it is now.", default=None)
    match: Match | None = field("Its match, if an opponent has been found.", default=None)


def _change(info: Info, service: Callable[..., models.Seek], **arguments: Any) -> SeekPayload:
    player = info.context.actor(Scope.PLAY)
    seek = service(player=player, **arguments)
    match = Match.of(seek.match, player) if seek.match else None
    return SeekPayload(seek=Seek.of(seek), match=match)


@output
class Query:
    @resolver
    def seek(self, info: Info, id: SeekId) -> Seek | None:
        """Null unless the viewer made it. A settled one is kept for a week."""
        found = reading.find_seek(player=info.context.actor(Scope.READ), seek_id=id)
        return Seek.of(found) if found else None

    @resolver
    def my_seeks(self, info: Info) -> list[Seek]:
        """The viewer's pending seeks: at most one for each game."""
        return list(map(Seek.of, reading.my_seeks(player=info.context.actor(Scope.READ))))


@output
class Mutation:
    @mutation
    def create_seek(
        self, info: Info, input: Annotated[SeekInput, argument("What to play.")], key: Key = None
    ) -> SeekPayload:
        """Ask for quick pairing with a player of like rating. The range widens with the wait. It
        replaces the viewer's pending seek for the same game."""
        return _change(
            info,
            services.create_seek,
            terms=input.terms(),
            bot=input.bot,
            wait_seconds=input.wait_seconds,
            key=key,
        )

    @mutation
    def cancel_seek(self, info: Info, seek_id: SeekId) -> SeekPayload:
        """Stop waiting. Cancelling twice is harmless, and once matched it is WRONG_STATE."""
        return _change(info, services.cancel_seek, seek_id=seek_id)
