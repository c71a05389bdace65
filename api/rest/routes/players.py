"""Other players: their profiles and ratings, and blocking them."""

from typing import Annotated

from api.rest.access import Anyone, Playing, Reader
from api.rest.paging import After, First, Ordering, Page, narrowed, page
from api.rest.routing import Routes
from api.types.arguments import InStatus, OfGame, OtherPlayerId, WhichGame
from api.types.describe import argument, in_rest, output
from api.types.filters import MatchFilter
from api.types.lobby import blocked_players
from api.types.matches import Match
from api.types.players import Player
from api.types.ratings import BasicProfile, LeaderboardEntry, RatingPoint, Span, matches_of
from games.lobby import reading as lobby
from games.lobby import services
from games.ratings import reading as ratings
from games.ratings.finding import get_player

routes = Routes("Players", "Profiles, leaderboards and blocks.")

PlayerId = Annotated[str, argument("The id of any player.")]


@in_rest("id name isGuest isBot createdAt statistics")
@output
class Profile(BasicProfile):
    """A player, with their record and their matches."""


@routes.get("/players/by-name", refuses=[404])
def player_by_name(
    caller: Anyone, name: Annotated[str, argument("The name of an account, in any case.")]
) -> Profile:
    """Find an account's profile by its name."""
    return Profile.of(get_player(viewer=caller.viewer, name=name, field="name"), caller.viewer)


@routes.get("/players/{playerId}")
def player(caller: Anyone, player_id: PlayerId) -> Profile:
    """Read a player's profile, with their rating and record in each game."""
    return Profile.of(
        get_player(viewer=caller.viewer, id=player_id, field="playerId"), caller.viewer
    )


@routes.get("/players/{playerId}/matches")
def player_matches(
    caller: Anyone,
    player_id: PlayerId,
    filters: MatchFilter,
    status: InStatus = None,
    game: OfGame = None,
    first: First = None,
    after: After = None,
    ordering: Ordering = None,
) -> Page[Match]:
    """List those of a player's matches that the viewer may see, newest first."""
    viewer = caller.viewer
    whose = get_player(viewer=viewer, id=player_id, field="playerId")
    seen = matches_of(whose, viewer, status, game)
    return page(narrowed(seen, filters, ordering), Match.listed, viewer, first, after)


@routes.get("/players/{playerId}/rating-history")
def rating_history(caller: Anyone, player_id: PlayerId, game: WhichGame) -> list[RatingPoint]:
    """List a player's rating after each rated match, oldest first. It has the last 200 that the
    viewer may see."""
    whose = get_player(viewer=caller.viewer, id=player_id, field="playerId")
    return RatingPoint.history(whose, caller.viewer, game)


@routes.get("/leaderboards/{game}")
def leaderboard(
    caller: Anyone, game: WhichGame, first: First = None, after: After = None
) -> Page[LeaderboardEntry]:
    """List everyone who has finished a rated match, best first."""
    board = ratings.leaderboard(viewer=caller.viewer, game=game)
    return page(board, LeaderboardEntry.listed, caller.viewer, first, after)


@routes.get("/leaderboards/{game}/around-me")
def leaderboard_around_me(
    player: Reader, game: WhichGame, span: Span = None
) -> list[LeaderboardEntry]:
    """List the viewer's place, with those just above and below. It is empty if they have no
    rating."""
    return LeaderboardEntry.around(player, game, span)


@routes.get("/me/blocks")
def my_blocked_players(player: Reader, first: First = None, after: After = None) -> Page[Player]:
    """List those whom the viewer has blocked, latest first."""
    mine = lobby.my_blocks(player=player)
    return page(mine, blocked_players, player, first, after)


@routes.put("/me/blocks/{playerId}")
def block_player(player: Playing, player_id: OtherPlayerId) -> Player:
    """Block a player. It ends a friendship, stops challenges and quick pairing between the two,
    and hides each one's open matches from the other's lobby."""
    return Player.of(services.block_player(player=player, player_id=player_id))


@routes.delete("/me/blocks/{playerId}")
def unblock_player(player: Playing, player_id: OtherPlayerId) -> Player:
    """Lift a block. Lifting it twice is harmless."""
    return Player.of(services.unblock_player(player=player, player_id=player_id))
