"""Blocking other players."""

from api.graphql.context import Info
from api.graphql.paging import After, Before, Connection, Edge, First, Last, page
from api.graphql.payloads import Payload, mutation
from api.types.arguments import OtherPlayerId
from api.types.describe import field, output, resolver
from api.types.players import Player
from games.lobby import reading, services
from players.tokens import Scope


@output
class PlayerEdge(Edge):
    """A player in a list."""

    node: Player = field("The player.")


@output
class PlayerConnection(Connection):
    """A page of players."""

    edges: list[PlayerEdge] = field("The players, with their cursors.")
    nodes: list[Player] = field("The players alone.")


@output
class BlockPayload(Payload):
    """The answer to making or lifting a block."""

    player: Player | None = field("The other player.", default=None)


@output
class Query:
    @resolver
    def my_blocked_players(
        self,
        info: Info,
        first: First = None,
        after: After = None,
        last: Last = None,
        before: Before = None,
    ) -> PlayerConnection:
        """Those whom the viewer has blocked, latest first."""
        return page(
            PlayerConnection,
            PlayerEdge,
            reading.my_blocks(player=info.context.actor(Scope.READ)),
            lambda blocks: [Player.of(block.blocked) for block in blocks],
            info=info,
            first=first,
            after=after,
            last=last,
            before=before,
        )


@output
class Mutation:
    @mutation
    def block_player(self, info: Info, player_id: OtherPlayerId) -> BlockPayload:
        """Stop challenges and quick pairing between the viewer and this player, and hide each
        one's open matches from the other's lobby. Blocking twice is harmless."""
        other = services.block_player(player=info.context.actor(Scope.PLAY), player_id=player_id)
        return BlockPayload(player=Player.of(other))

    @mutation
    def unblock_player(self, info: Info, player_id: OtherPlayerId) -> BlockPayload:
        """Lift a block. Lifting it twice is harmless."""
        other = services.unblock_player(player=info.context.actor(Scope.PLAY), player_id=player_id)
        return BlockPayload(player=Player.of(other))
