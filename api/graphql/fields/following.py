"""Following matches live."""

from collections.abc import AsyncGenerator, Hashable
from contextlib import aclosing
from datetime import datetime
from typing import Annotated

from django.utils.functional import cached_property
from strawberry import Private

from api.graphql.context import Info
from api.graphql.fields.matches import MatchId
from api.graphql.payloads import subscription
from api.streams.matches import follow_match
from api.streams.my_matches import follow_my_matches
from api.types.describe import argument, field, output, resolver
from api.types.matches import Match
from api.types.seats import Move
from games.updates import Update
from players.models import Player
from players.tokens import Scope


@output
class MatchUpdate:
    """A match after one change or several."""

    update: Private[Update]
    viewer: Private[Player | None]

    @cached_property
    def _match(self) -> Match:
        return Match.of(self.update.match, self.viewer)

    @resolver
    def match(self) -> Match:
        """The match as it is now."""
        return self._match

    @resolver
    def moves(self) -> list[Move]:
        """The moves since the previous message."""
        return self._match.show(self.update.moves)

    @property
    def audience(self) -> Hashable | None:
        """Spectators all see the same, so one rendering serves them."""
        return self.update if self.update.match.seat_of(self.viewer) is None else None


@output
class MyMatchUpdate:
    """News of one of the viewer's matches."""

    match: Match | None = field("The match as it is now. Null in the `caughtUp` message.")
    caught_up: bool = field("True in the one message that follows the opening matches.")
    at: datetime = field("The `since` to resume from.")


@output
class Subscription:
    @subscription
    async def match_updates(
        self,
        info: Info,
        match_id: MatchId,
        after_move: Annotated[
            int | None, argument("Open with the moves after this number. None if left out.")
        ] = None,
    ) -> AsyncGenerator[MatchUpdate, None]:
        """Opens with the present state, follows every change, and completes after the final one.
        A slow reader may get several changes in one message, but never a gap or a repeat in
        `moves`."""
        viewer = info.context.viewer
        updates = follow_match(viewer=viewer, match_id=match_id, after_move=after_move)
        async with aclosing(updates):
            async for update in updates:
                yield MatchUpdate(update=update, viewer=viewer)

    @subscription
    async def my_match_updates(
        self,
        info: Info,
        since: Annotated[datetime | None, argument("The last `at` that the client got.")] = None,
    ) -> AsyncGenerator[MyMatchUpdate, None]:
        """Opens with the viewer's matches that ended after `since`, and the unfinished ones, one
        to a message. Then comes one message with `caughtUp` and no match, then any of their
        matches whenever it changes."""
        player = info.context.actor(Scope.READ)
        async with aclosing(follow_my_matches(player=player, since=since)) as updates:
            async for update in updates:
                match = Match.of(update.match, player) if update.match else None
                yield MyMatchUpdate(match=match, caught_up=match is None, at=update.at)
