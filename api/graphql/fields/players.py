"""Finding a player, and the fields of their record."""

from datetime import datetime
from typing import Annotated, Any

from strawberry import ID, Private
from strawberry.types import get_object_definition

from api import budget
from api.graphql.compiled import BATCHED
from api.graphql.context import Info
from api.graphql.cost import PLAYERS_LIST_COST
from api.graphql.fields.matches import match_list
from api.types.arguments import InStatus, OfGame, WhichGame
from api.types.describe import argument, deprecated, docstring, field, output, resolver
from api.types.friends import HeadToHead
from api.types.players import Player
from api.types.ratings import BasicProfile, GameStatistics, RatingPoint, matches_of
from games.friends import reading as friends
from games.friends.models import FriendshipStatus
from games.models import MatchQuerySet
from games.ratings import profiles
from games.ratings.finding import find_player
from players.models import Player as StoredPlayer

ById = Annotated[ID | None, argument("The id of any player.")]
ByName = Annotated[str | None, argument("The name of an account, in any case.")]


def _batched(method: Any) -> Any:
    return field(docstring(method), resolver=method, metadata={BATCHED: True})


@output
class _Record:
    """The fields of `Player` that only GraphQL has. In REST they have routes of their own."""

    row: Private[StoredPlayer]

    @_batched
    def created_at(self, info: Info) -> datetime:
        """When they first came."""
        return info.context.load(profiles.creation_times, self.row)

    @_batched
    def statistics(self, info: Info) -> list[GameStatistics]:
        """One for each game. Empty for the server's own bots, and for a player who is gone."""
        return info.context.load(GameStatistics.by_player, self.row, viewer=info.context.viewer)

    @_batched
    def friendship(self, info: Info) -> FriendshipStatus | None:
        """How the viewer stands with them. Null with no token, and for the viewer, the server's
        own bots and a player who is gone."""
        return info.context.load(friends.statuses, self.row, viewer=info.context.viewer)

    @_batched
    def is_blocked(self, info: Info) -> bool:
        """The viewer has blocked them. It says nothing of whether they have blocked the viewer."""
        return info.context.load(friends.are_blocked, self.row, viewer=info.context.viewer)

    @_batched
    def head_to_head(self, info: Info, game: OfGame = None) -> HeadToHead | None:
        """The viewer's score against them. Null where `friendship` is."""
        viewer = info.context.viewer
        return info.context.load(HeadToHead.by_player, self.row, viewer=viewer, game=game)

    @resolver
    def rating_history(self, info: Info, game: WhichGame) -> list[RatingPoint]:
        """Their rating after each of the last 200 rated matches that the viewer may see, oldest
        first."""
        budget.spend(PLAYERS_LIST_COST)
        return RatingPoint.history(self.row, info.context.viewer, game)

    @match_list
    def matches(self, info: Info, status: InStatus = None, game: OfGame = None) -> MatchQuerySet:
        """Those that the viewer may see, newest first. The server's own bots list none, nor does
        a player who is gone."""
        budget.spend(PLAYERS_LIST_COST)
        return matches_of(self.row, info.context.viewer, status, game)


get_object_definition(Player, strict=True).fields += get_object_definition(
    _Record, strict=True
).fields


@output
class Profile(BasicProfile):
    """Deprecated: use `Player`, which has all of these fields. A profile has its player's id, so a
    cache that goes by id alone, as Relay's does, mixes the two up."""

    @match_list
    def matches(self, status: InStatus = None, game: OfGame = None) -> MatchQuerySet:
        """Those that the viewer may see, newest first. The server's own bots list none."""
        return matches_of(self.row, self.viewer, status, game)


def _found(info: Info, id: ID | None, name: str | None) -> StoredPlayer | None:
    field = "id" if name is None else "name"
    return find_player(viewer=info.context.viewer, id=id, name=name, field=field)


@output
class Query:
    @resolver
    def find_player(self, info: Info, id: ById = None, name: ByName = None) -> Player | None:
        """A player, by either id or name. Null if there is no such player."""
        player = _found(info, id, name)
        return Player.of(player) if player else None

    @deprecated("Use `findPlayer`, whose `Player` has every field of `Profile`.")
    def player(self, info: Info, id: ById = None, name: ByName = None) -> Profile | None:
        """A player's profile, by either id or name. Null if there is no such player."""
        player = _found(info, id, name)
        return Profile.of(player, info.context.viewer) if player else None
