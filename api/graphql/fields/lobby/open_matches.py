"""The matches that anyone may join."""

from api.graphql.context import Info
from api.graphql.paging import Connection, connection
from api.types.arguments import OfGame
from api.types.describe import output
from api.types.matches import Match
from games.lobby import reading
from games.models import MatchQuerySet


@output
class Query:
    @connection(Connection[Match], Match.listed)
    def lobby(self, info: Info, game: OfGame = None) -> MatchQuerySet:
        """Public matches with a free seat, newest first. It leaves out those where a block parts
        the viewer from someone seated."""
        return reading.open_matches(viewer=info.context.viewer, game=game)
