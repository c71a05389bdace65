"""Following one's challenges and seeks live."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from api.graphql.context import Info
from api.graphql.payloads import subscription
from api.streams.lobby import follow_lobby
from api.types.describe import output
from api.types.lobby import MyLobbyUpdate
from players.tokens import Scope


@output
class Subscription:
    @subscription
    async def my_lobby_updates(self, info: Info) -> AsyncGenerator[MyLobbyUpdate, None]:
        """Opens with the viewer's pending challenges and seeks, one to a message. Then comes one
        message with `caughtUp`, then any of them that is made or settled."""
        async with aclosing(follow_lobby(player=info.context.actor(Scope.READ))) as proposals:
            async for proposal in proposals:
                yield MyLobbyUpdate.of(proposal)
