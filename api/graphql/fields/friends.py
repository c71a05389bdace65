"""Friends, requests and recent opponents. `fields.players` adds the score against a player."""

from django.db.models import QuerySet

from api.graphql.context import Info
from api.graphql.fields.ratings import LeaderboardConnection
from api.graphql.paging import Connection, connection
from api.graphql.payloads import Payload, mutation
from api.types.arguments import Incoming, OtherPlayerId, WhichGame
from api.types.describe import field, output, resolver
from api.types.friends import Friend, OnlyOnline, RecentOpponent
from api.types.paging import First
from api.types.players import Player
from api.types.ratings import LeaderboardEntry
from games.friends import reading, services
from games.friends.models import Friendship, FriendshipStatus
from games.ratings.models import Rating
from players.tokens import Scope


@output
class FriendshipPayload(Payload):
    """The answer to asking for, accepting or ending a friendship."""

    player: Player | None = field("The other player.", default=None)
    status: FriendshipStatus | None = field("How the viewer now stands with them.", default=None)


def _payload(mine: Friendship) -> FriendshipPayload:
    return FriendshipPayload(player=Player.of(mine.other), status=FriendshipStatus(mine.status))


@output
class Query:
    @connection(Connection[Friend], Friend.listed)
    def my_friends(self, info: Info, online: OnlyOnline = None) -> QuerySet[Friendship]:
        """The viewer's friends, by name."""
        return reading.my_friends(player=info.context.actor(Scope.READ), online=online)

    @connection(Connection[Friend], Friend.listed)
    def my_friend_requests(self, info: Info, incoming: Incoming = None) -> QuerySet[Friendship]:
        """The unanswered friend requests from and to the viewer, newest first."""
        return reading.my_requests(player=info.context.actor(Scope.READ), incoming=incoming)

    @resolver
    def my_recent_opponents(self, info: Info, first: First = None) -> list[RecentOpponent]:
        """Those with whom the viewer last finished a match, latest first. It leaves out the
        server's own bots, and those whom the viewer has blocked."""
        return RecentOpponent.latest(info.context.actor(Scope.READ), first)

    @connection(LeaderboardConnection, LeaderboardEntry.listed)
    def friends_leaderboard(self, info: Info, game: WhichGame) -> QuerySet[Rating]:
        """The viewer and their friends, best first, with their ranks on the whole leaderboard."""
        return reading.friends_leaderboard(player=info.context.actor(Scope.READ), game=game)


@output
class Mutation:
    @mutation
    def request_friendship(self, info: Info, player_id: OtherPlayerId) -> FriendshipPayload:
        """Ask a player to be friends. If they have asked too, this accepts. Asking twice is
        harmless."""
        player = info.context.actor(Scope.PLAY)
        return _payload(services.request_friendship(player=player, player_id=player_id))

    @mutation
    def accept_friendship(self, info: Info, player_id: OtherPlayerId) -> FriendshipPayload:
        """Accept a player's friend request. Accepting twice is harmless."""
        player = info.context.actor(Scope.PLAY)
        return _payload(services.accept_friendship(player=player, player_id=player_id))

    @mutation
    def end_friendship(self, info: Info, player_id: OtherPlayerId) -> FriendshipPayload:
        """End a friendship, decline a request or take one back. The other player is not notified.
        Doing it twice is harmless."""
        other = services.end_friendship(player=info.context.actor(Scope.PLAY), player_id=player_id)
        return FriendshipPayload(player=Player.of(other), status=FriendshipStatus.NONE)
