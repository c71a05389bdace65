"""Reading and listing matches."""

from functools import partial

from api.graphql.context import Info
from api.graphql.paging import After, Before, Connection, Edge, First, Last, page
from api.types.arguments import InStatus, MatchId, MyTurn, OfGame
from api.types.describe import field, output, resolver
from api.types.games import GameInfo, all_games
from api.types.matches import Match
from games import reading
from games.models import MatchQuerySet
from players.tokens import Scope


@output
class MatchEdge(Edge):
    """A match in a list."""

    node: Match = field("The match.")


@output
class MatchConnection(Connection):
    """A page of matches."""

    edges: list[MatchEdge] = field("The matches, with their cursors.")
    nodes: list[Match] = field("The matches alone.")


def match_page(
    matches: MatchQuerySet,
    info: Info,
    first: int | None,
    after: str | None,
    last: int | None = None,
    before: str | None = None,
) -> MatchConnection:
    """A page of matches that the viewer may see, from a queryset `with_seats()`."""
    show = partial(Match.many, viewer=info.context.viewer)
    return page(
        MatchConnection,
        MatchEdge,
        matches,
        show,
        info=info,
        first=first,
        after=after,
        last=last,
        before=before,
    )


@output
class Query:
    @resolver
    def games(self) -> list[GameInfo]:
        """The games, with their pieces, decks and house rules."""
        return all_games()

    @resolver
    def match(self, info: Info, id: MatchId) -> Match | None:
        """Null if there is no such match, or the viewer may not see it."""
        viewer = info.context.viewer
        match = reading.find_match(viewer=viewer, match_id=id)
        return Match.of(match, viewer) if match else None

    @resolver
    def my_matches(
        self,
        info: Info,
        my_turn: MyTurn = None,
        status: InStatus = None,
        game: OfGame = None,
        first: First = None,
        after: After = None,
        last: Last = None,
        before: Before = None,
    ) -> MatchConnection:
        """The viewer's matches, newest first."""
        player = info.context.actor(Scope.READ)
        mine = reading.my_matches(player=player, my_turn=my_turn, status=status, game=game)
        return match_page(mine, info, first, after, last, before)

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
        """Public matches, newest first."""
        public = reading.public_matches(status=status, game=game)
        return match_page(public, info, first, after, last, before)
