"""Measures a query before it runs, with its fragments expanded and its lists multiplied."""

from collections import Counter

from django.utils.translation import gettext as _
from graphql import (
    DocumentNode,
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    GraphQLNamedType,
    GraphQLObjectType,
    GraphQLSchema,
    InlineFragmentNode,
    IntValueNode,
    OperationDefinitionNode,
    SelectionSetNode,
    get_named_type,
    get_nullable_type,
    is_list_type,
)

from api import limits
from foundation.refusals import Refusal

DEPTH = 15
#: The standard introspection query nests `ofType` deeply, and cheaply.
INTROSPECTION_DEPTH = 110
ALIASES = 50
FIELDS = 2_000
#: Validation compares every two fields that would merge in the answer.
MERGED_PAIRS = 10_000
COST = 150_000
#: Beyond its root field. A move or a match's stream that asks for more runs with everything else.
LIGHT_COST = 3_000
LIGHT_ALIASES = 8

#: How long a list is taken to be. `api.budget` stops what turns out longer.
_USUAL_LENGTH = 10
_LENGTHS = {"boards": 2, "seats": 4, "ships": 5, "supply": 5, "games": 2, "moves": 50, "shots": 50}
#: What it costs to reach a root field, which reads or writes the database.
_ROOT_COST = {"query": 1_000, "mutation": 7_000, "subscription": 1_000}
#: The whole schema, or hashing a password.
_SLOW_COST = 60_000
#: Each player has these lists of their own, read as a root field's is.
_PLAYERS_LISTS = {"matches", "ratingHistory"}
PLAYERS_LIST_COST = _ROOT_COST["query"]
#: These are read once for all players, but are too slow for the lane of moves.
_PLAYERS_TOTALS = {"statistics", "headToHead"}


def too_deep() -> Refusal:
    return limits.exceeded("QUERY_DEPTH", DEPTH, _("levels of depth in a query"))


def check(schema: GraphQLSchema, document: DocumentNode) -> bool:
    """Refuse a document that is too costly, and say whether it is light."""
    meter, costliest = _Meter(schema, document), 0
    for number, operation in enumerate(document.definitions):
        if isinstance(operation, OperationDefinitionNode):
            meter.cost, meter.root_cost = 0, _ROOT_COST[operation.operation.value]
            root = schema.get_root_type(operation.operation)
            meter.walk(operation.selection_set, root, (str(number),), times=1, page=None)
            costliest = max(costliest, meter.cost - meter.root_cost)
    return costliest <= LIGHT_COST and meter.aliases <= LIGHT_ALIASES


class _Meter:
    def __init__(self, schema: GraphQLSchema, document: DocumentNode) -> None:
        self.schema = schema
        self.fragments = {
            node.name.value: node
            for node in document.definitions
            if isinstance(node, FragmentDefinitionNode)
        }
        self.paths: Counter[tuple[str, ...]] = Counter()
        self.fields = self.aliases = self.pairs = self.cost = self.root_cost = 0

    def walk(
        self,
        selections: SelectionSetNode,
        parent: GraphQLNamedType | None,
        path: tuple[str, ...],
        *,
        times: int,
        page: int | None,
    ) -> None:
        for node in selections.selections:
            self.fields += 1
            if self.fields > FIELDS:
                raise limits.exceeded("QUERY_FIELDS", FIELDS, _("fields for the cost of a query"))
            if isinstance(node, FieldNode):
                self._field(node, parent, path, times, page)
                continue
            fragment = (
                self.fragments[node.name.value] if isinstance(node, FragmentSpreadNode) else node
            )
            assert isinstance(fragment, FragmentDefinitionNode | InlineFragmentNode)
            on = fragment.type_condition
            kind = self.schema.get_type(on.name.value) if on else parent
            self.walk(fragment.selection_set, kind, path, times=times, page=page)

    def _field(
        self,
        node: FieldNode,
        parent: GraphQLNamedType | None,
        path: tuple[str, ...],
        times: int,
        page: int | None,
    ) -> None:
        name = node.name.value
        path = (*path, (node.alias or node.name).value)
        is_introspection = parent is not None and parent.name.startswith("__")
        self.aliases += node.alias is not None
        self.pairs += self.paths[path]
        self.paths[path] += 1
        self.cost += times + self._surcharge(node, is_root=len(path) == 2)
        if parent and parent.name == "Player":
            self.cost += times * PLAYERS_LIST_COST * (name in _PLAYERS_LISTS)
            self.cost += LIGHT_COST * (name in _PLAYERS_TOTALS)
        self._check(len(path) - 1, INTROSPECTION_DEPTH if is_introspection else DEPTH)
        if node.selection_set is None:
            return
        field = (
            self.schema.get_field(parent, name) if isinstance(parent, GraphQLObjectType) else None
        )
        if field and is_list_type(get_nullable_type(field.type)):
            times *= page or (3 if is_introspection else _LENGTHS.get(name, _USUAL_LENGTH))
        page = _page_size(node) if field and "first" in field.args else None
        kind = get_named_type(field.type) if field else None
        self.walk(node.selection_set, kind, path, times=times, page=page)

    def _surcharge(self, node: FieldNode, *, is_root: bool) -> int:
        name, arguments = node.name.value, (each.name.value for each in node.arguments or ())
        if name == "__schema" or any("password" in argument.lower() for argument in arguments):
            return _SLOW_COST
        return self.root_cost if is_root and name != "__typename" else 0

    def _check(self, depth: int, deepest: int) -> None:
        if depth > deepest:
            raise too_deep()
        if self.aliases > ALIASES:
            raise limits.exceeded("QUERY_ALIASES", ALIASES, _("aliases in a query"))
        if self.pairs > MERGED_PAIRS:
            raise limits.exceeded("QUERY_REPEATS", MERGED_PAIRS, _("pairs of repeated fields"))
        if self.cost > COST:
            raise limits.exceeded("QUERY_COST", COST, _("points for the cost of a query"))


def _page_size(node: FieldNode) -> int:
    """A size in a variable is taken as the default: this is measured once for all variables."""
    for argument in node.arguments or ():
        if argument.name.value in ("first", "last") and isinstance(argument.value, IntValueNode):
            return min(max(int(argument.value.value[:9]), 1), limits.PAGE_SIZE)
    return limits.DEFAULT_PAGE_SIZE
