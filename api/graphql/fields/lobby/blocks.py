"""Blocking other players."""

from django.db.models import QuerySet

from api.graphql.context import Info
from api.graphql.paging import Connection, connection
from api.graphql.payloads import Payload, mutation
from api.types.arguments import OtherPlayerId
from api.types.describe import field, output
from api.types.lobby import blocked_players
from api.types.players import Player
from games.lobby import reading, services
from games.lobby.models import Block
from players.tokens import Scope


@output
class BlockPayload(Payload):
    """The answer to making or lifting a block."""

    player: Player | None = field("The other player.", default=None)


@output
class Query:
    @connection(Connection[Player], blocked_players)
    def my_blocked_players(self, info: Info) -> QuerySet[Block]:
        """Those whom the viewer has blocked, latest first."""
        return reading.my_blocks(player=info.context.actor(Scope.READ))


@output
class Mutation:
    @mutation
    def block_player(self, info: Info, player_id: OtherPlayerId) -> BlockPayload:
        """End any friendship, stop challenges and quick pairing between the viewer and this player,
        and hide each one's open matches from the other's lobby. Blocking twice is harmless."""
        other = services.block_player(player=info.context.actor(Scope.PLAY), player_id=player_id)
        return BlockPayload(player=Player.of(other))

    @mutation
    def unblock_player(self, info: Info, player_id: OtherPlayerId) -> BlockPayload:
        """Lift a block. Lifting it twice is harmless."""
        other = services.unblock_player(player=info.context.actor(Scope.PLAY), player_id=player_id)
        return BlockPayload(player=Player.of(other))
