"""Reading and listing matches."""

from api.graphql.context import Info
from api.graphql.paging import Connection, connection
from api.types.arguments import ByUrgency, InStatus, MatchId, MyTurn, OfGame, TypedInviteCode
from api.types.describe import output, resolver
from api.types.filters import MatchFilter, MatchOrdering
from api.types.games import GameInfo, all_games
from api.types.invitations import Invitation
from api.types.matches import Match
from games import reading
from games.lobby.reading import without_blocked
from games.models import MatchQuerySet
from players.tokens import Scope

match_list = connection(
    Connection[Match], Match.listed, filters=MatchFilter, ordering=MatchOrdering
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
    def invitation(self, info: Info, invite_code: TypedInviteCode) -> Invitation | None:
        """What an invite code leads to, be it a match or a tournament. Null if nothing has it."""
        return Invitation.by_code(invite_code, info.context.caller)

    @match_list
    def my_matches(
        self,
        info: Info,
        my_turn: MyTurn = None,
        status: InStatus = None,
        game: OfGame = None,
        by_urgency: ByUrgency = False,
    ) -> MatchQuerySet:
        """The viewer's matches, newest first."""
        player = info.context.actor(Scope.READ)
        return reading.my_matches(
            player=player, my_turn=my_turn, status=status, game=game, by_urgency=by_urgency
        )

    @resolver
    def my_turn_count(self, info: Info) -> int:
        """How many matches wait for the viewer's move, for a badge."""
        return reading.my_turn_count(player=info.context.actor(Scope.READ))

    @match_list
    def matches(self, info: Info, status: InStatus = None, game: OfGame = None) -> MatchQuerySet:
        """Public matches, newest first. A block hides open ones, as in `lobby`."""
        viewer = info.context.viewer
        public = reading.public_matches(viewer=viewer, status=status, game=game)
        return without_blocked(public, viewer)
