"""Leaderboards and profiles."""

from typing import Annotated

from strawberry import ID

from api.graphql.context import Info
from api.graphql.fields.matches import MatchConnection, match_page
from api.graphql.paging import After, Before, Connection, Edge, First, Last, page
from api.types.arguments import InStatus, OfGame, WhichGame
from api.types.describe import argument, field, output, resolver
from api.types.ratings import BasicProfile, LeaderboardEntry
from games.ratings import profiles, reading
from games.ratings.finding import find_player


@output
class LeaderboardEdge(Edge):
    """A place on a leaderboard."""

    node: LeaderboardEntry = field("The place.")


@output
class LeaderboardConnection(Connection):
    """A page of a leaderboard."""

    edges: list[LeaderboardEdge] = field("The places, with their cursors.")
    nodes: list[LeaderboardEntry] = field("The places alone.")


@output
class Profile(BasicProfile):
    """A player, with their record and their matches."""

    @resolver
    def matches(
        self,
        info: Info,
        status: InStatus = None,
        game: OfGame = None,
        first: First = None,
        after: After = None,
        last: Last = None,
        before: Before = None,
    ) -> MatchConnection:
        """Those that the viewer may see, newest first. The server's own bots list none."""
        seen = profiles.history(player=self.row, viewer=self.viewer, status=status, game=game)
        return match_page(seen, info, first, after, last, before)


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

    @resolver
    def leaderboard(
        self,
        info: Info,
        game: WhichGame,
        first: First = None,
        after: After = None,
        last: Last = None,
        before: Before = None,
    ) -> LeaderboardConnection:
        """Everyone who has finished a rated match, best first."""
        return page(
            LeaderboardConnection,
            LeaderboardEdge,
            reading.leaderboard(game=game),
            LeaderboardEntry.many,
            info=info,
            first=first,
            after=after,
            last=last,
            before=before,
        )
