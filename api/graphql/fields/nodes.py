"""Finding anything by its id, as Relay does to refetch it."""

from api.graphql.context import Info
from api.types.describe import output, resolver
from api.types.found import NodeId, find_node
from api.types.node import Node


@output
class Query:
    @resolver
    def node(self, info: Info, id: NodeId) -> Node | None:
        """Null if nothing has this id, or the viewer may not see it."""
        return find_node(info.context.caller, id)
