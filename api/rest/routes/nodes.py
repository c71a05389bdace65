"""Finding anything by its id."""

from django.utils.translation import gettext as _

from api.rest.access import Anyone
from api.rest.routing import Routes
from api.types.describe import field, in_rest, output
from api.types.found import NodeId, find_node
from api.types.lobby import Challenge
from api.types.matches import Match
from api.types.players import Player
from api.types.tournaments import Tournament
from foundation.refusals import ErrorCode, Refusal

routes = Routes("Nodes", "Finding anything by its id.")


@in_rest("match player tournament challenge")
@output
class FoundNode:
    """What an id names. All but one of these are null."""

    match: Match | None = field("If it is a match.")
    player: Player | None = field("If it is a player.")
    tournament: Tournament | None = field("If it is a tournament.")
    challenge: Challenge | None = field("If it is a challenge.")


@routes.get("/nodes/{nodeId}")
def node(caller: Anyone, node_id: NodeId) -> FoundNode:
    """Read a match, player, tournament or challenge by its id alone."""
    found = find_node(caller, node_id)
    if found is None:
        raise Refusal(ErrorCode.NOT_FOUND, _("Nothing has this id."), field="nodeId")
    return FoundNode(
        match=found if isinstance(found, Match) else None,
        player=found if isinstance(found, Player) else None,
        tournament=found if isinstance(found, Tournament) else None,
        challenge=found if isinstance(found, Challenge) else None,
    )
