"""Following matches live."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from api.graphql.context import Info
from api.graphql.payloads import subscription
from api.graphql.selections import selects
from api.streams.matches import follow_match
from api.streams.my_matches import follow_my_matches
from api.types.arguments import AfterMove, MatchId, Since
from api.types.describe import output
from api.types.matches import Match
from api.types.updates import MatchUpdate, MyMatchUpdate
from players.tokens import Scope


@output
class Subscription:
    @subscription
    async def match_updates(
        self, info: Info, match_id: MatchId, after_move: AfterMove = None
    ) -> AsyncGenerator[MatchUpdate, None]:
        """Opens with the present state, follows every change, and completes after the final one.
        A slow reader may get several changes in one message, but never a gap or a repeat in
        `moves`. If it selects `isConnected`, a change of that also sends a message, with the same
        `version` and no moves."""
        viewer = info.context.viewer
        updates = follow_match(
            viewer=viewer,
            match_id=match_id,
            after_move=after_move,
            with_presence=selects(info, "isConnected"),
        )
        async with aclosing(updates):
            async for update in updates:
                yield MatchUpdate(update=update, viewer=viewer)

    @subscription
    async def my_match_updates(
        self, info: Info, since: Since = None
    ) -> AsyncGenerator[MyMatchUpdate, None]:
        """Opens with the viewer's matches that ended after `since`, and the unfinished ones, one
        to a message. Then comes one message with `caughtUp` and no match, then any of their
        matches whenever it changes."""
        player = info.context.actor(Scope.READ)
        async with aclosing(follow_my_matches(player=player, since=since)) as updates:
            async for update in updates:
                match = Match.of(update.match, player) if update.match else None
                yield MyMatchUpdate(match=match, caught_up=match is None, at=update.at)
