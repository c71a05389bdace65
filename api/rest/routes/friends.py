"""Friends, recent opponents, and the score between two players."""

from typing import Self

from api.rest.access import Playing, Reader
from api.rest.paging import After, First, Page, page
from api.rest.routing import Routes
from api.types.arguments import Incoming, OfGame, OtherPlayerId, WhichGame
from api.types.describe import field, in_rest, output
from api.types.friends import Friend, HeadToHead, OnlyOnline, RecentOpponent
from api.types.players import Player
from api.types.ratings import LeaderboardEntry
from games.friends import reading, services
from games.friends.models import FriendshipStatus
from games.ratings.finding import get_player
from players.models import Player as StoredPlayer

routes = Routes("Friends", "Friends, recent opponents, and the score between two players.")


@in_rest("player status isBlocked headToHead")
@output
class Friendship:
    """How the viewer stands with another player."""

    player: Player = field("The other player.")
    status: FriendshipStatus | None = field(
        "Null for the viewer, the server's own bots and a player who is gone."
    )
    is_blocked: bool = field("The viewer has blocked them.")
    head_to_head: HeadToHead | None = field("The viewer's score. Null where `status` is.")

    @classmethod
    def between(cls, viewer: StoredPlayer, other: StoredPlayer, game: str | None = None) -> Self:
        return cls(
            player=Player.of(other),
            status=reading.statuses([other], viewer=viewer)[other.pk],
            is_blocked=reading.are_blocked([other], viewer=viewer)[other.pk],
            head_to_head=HeadToHead.by_player([other], viewer=viewer, game=game)[other.pk],
        )


@routes.get("/me/friends")
def my_friends(
    player: Reader, online: OnlyOnline = None, first: First = None, after: After = None
) -> Page[Friend]:
    """List the viewer's friends, by name."""
    mine = reading.my_friends(player=player, online=online)
    return page(mine, Friend.listed, player, first, after)


@routes.get("/me/friends/{playerId}")
def friendship(player: Reader, player_id: OtherPlayerId, game: OfGame = None) -> Friendship:
    """Read how the viewer stands with any player, and the score against them."""
    other = get_player(viewer=player, id=player_id, field="playerId")
    return Friendship.between(player, other, game)


@routes.put("/me/friends/{playerId}")
def accept_friendship(player: Playing, player_id: OtherPlayerId) -> Friendship:
    """Accept a player's friend request. Accepting twice is harmless."""
    mine = services.accept_friendship(player=player, player_id=player_id)
    return Friendship.between(player, mine.other)


@routes.delete("/me/friends/{playerId}")
def end_friendship(player: Playing, player_id: OtherPlayerId) -> Friendship:
    """End a friendship, decline a request or take one back. The other player is not notified.
    Doing it twice is harmless."""
    return Friendship.between(player, services.end_friendship(player=player, player_id=player_id))


@routes.get("/me/friend-requests")
def my_friend_requests(
    player: Reader, incoming: Incoming = None, first: First = None, after: After = None
) -> Page[Friend]:
    """List the unanswered friend requests from and to the viewer, newest first."""
    mine = reading.my_requests(player=player, incoming=incoming)
    return page(mine, Friend.listed, player, first, after)


@routes.put("/me/friend-requests/{playerId}")
def request_friendship(player: Playing, player_id: OtherPlayerId) -> Friendship:
    """Ask a player to be friends. If they have asked too, this accepts. Asking twice is
    harmless."""
    mine = services.request_friendship(player=player, player_id=player_id)
    return Friendship.between(player, mine.other)


@routes.get("/me/recent-opponents")
def my_recent_opponents(player: Reader, first: First = None) -> list[RecentOpponent]:
    """List those with whom the viewer last finished a match, latest first. It leaves out the
    server's own bots, and those whom the viewer has blocked."""
    return RecentOpponent.latest(player, first)


@routes.get("/leaderboards/{game}/friends")
def friends_leaderboard(
    player: Reader, game: WhichGame, first: First = None, after: After = None
) -> Page[LeaderboardEntry]:
    """List the viewer and their friends, best first, with their ranks on the whole leaderboard."""
    board = reading.friends_leaderboard(player=player, game=game)
    return page(board, LeaderboardEntry.listed, player, first, after)
