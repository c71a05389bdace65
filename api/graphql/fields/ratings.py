"""Leaderboards and profiles."""

from typing import Annotated

from django.db.models import QuerySet
from strawberry import ID

from api.graphql.context import Info
from api.graphql.fields.matches import match_list
from api.graphql.paging import Connection, Edge, connection
from api.types.arguments import InStatus, OfGame, WhichGame
from api.types.describe import argument, field, output, resolver
from api.types.ratings import BasicProfile, LeaderboardEntry
from games.models import MatchQuerySet
from games.ratings import profiles, reading
from games.ratings.finding import find_player
from games.ratings.models import Rating


# Strawberry would name these two after `LeaderboardEntry`.
@output
class LeaderboardEdge(Edge[LeaderboardEntry]):
    """A place on a leaderboard."""


@output
class LeaderboardConnection(Connection[LeaderboardEntry]):
    """A page of a leaderboard."""

    edges: list[LeaderboardEdge] = field("The places, with their cursors.")  # type: ignore[assignment]


@output
class Profile(BasicProfile):
    """A player, with their record and their matches."""

    @match_list
    def matches(self, status: InStatus = None, game: OfGame = None) -> MatchQuerySet:
        """Those that the viewer may see, newest first. The server's own bots list none."""
        return profiles.history(player=self.row, viewer=self.viewer, status=status, game=game)


@output
class Query:
    @resolver
    def player(
        self,
        info: Info,
        id: Annotated[ID | None, argument("The id of any player.")] = None,
        name: Annotated[str | None, argument("The name of an account, in any case.")] = None,
    ) -> Profile | None:
        """A player's profile, by either id or name. Null if there is no such player."""
        player = find_player(id=id, name=name, field="id" if name is None else "name")
        return Profile.of(player, info.context.viewer) if player else None

    @connection(LeaderboardConnection, LeaderboardEntry.listed)
    def leaderboard(self, game: WhichGame) -> QuerySet[Rating]:
        """Everyone who has finished a rated match, best first."""
        return reading.leaderboard(game=game)
