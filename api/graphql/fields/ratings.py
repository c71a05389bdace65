"""Leaderboards."""

from django.db.models import QuerySet

from api.graphql.context import Info
from api.graphql.paging import Connection, Edge, connection
from api.types.arguments import WhichGame
from api.types.describe import field, output, resolver
from api.types.ratings import LeaderboardEntry, Span
from games.ratings import reading
from games.ratings.models import Rating
from players.tokens import Scope


# Strawberry would name these two after `LeaderboardEntry`.
@output
class LeaderboardEdge(Edge[LeaderboardEntry]):
    """A place on a leaderboard."""


@output
class LeaderboardConnection(Connection[LeaderboardEntry]):
    """A page of a leaderboard."""

    edges: list[LeaderboardEdge] = field("The places, with their cursors.")  # type: ignore[assignment]


@output
class Query:
    @connection(LeaderboardConnection, LeaderboardEntry.listed)
    def leaderboard(self, info: Info, game: WhichGame) -> QuerySet[Rating]:
        """Everyone who has finished a rated match, best first."""
        return reading.leaderboard(viewer=info.context.viewer, game=game)

    @resolver
    def leaderboard_around_me(
        self, info: Info, game: WhichGame, span: Span = None
    ) -> list[LeaderboardEntry]:
        """The viewer's place, with those just above and below. Empty if they have no rating."""
        return LeaderboardEntry.around(info.context.actor(Scope.READ), game, span)
