"""The matches that anyone may join."""

from api.graphql.context import Info
from api.graphql.fields.matches import MatchConnection, match_page
from api.graphql.paging import After, Before, First, Last
from api.types.arguments import OfGame
from api.types.describe import output, resolver
from games.lobby import reading


@output
class Query:
    @resolver
    def lobby(
        self,
        info: Info,
        game: OfGame = None,
        first: First = None,
        after: After = None,
        last: Last = None,
        before: Before = None,
    ) -> MatchConnection:
        """Public matches with a free seat, newest first. It leaves out those where a block parts
        the viewer from someone seated."""
        matches = reading.open_matches(viewer=info.context.viewer, game=game)
        return match_page(matches, info, first, after, last, before)
