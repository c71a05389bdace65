"""Says whether an operation asks for a field."""

from typing import Any

from graphql import (
    BooleanValueNode,
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    VariableNode,
)

from api.graphql.context import Info

#: The value of `if` with which each directive leaves its selection out.
_LEFT_OUT_BY = {"skip": True, "include": False}


def selects(info: Info, name: str) -> bool:
    """At any depth. Strawberry's `selected_fields` would stay in memory with the subscription."""
    unvisited = {
        node.name.value: node
        for node in info.context.document.definitions
        if isinstance(node, FragmentDefinitionNode)
    }
    waiting: list[Any] = list(info.operation.selection_set.selections)
    while waiting:
        node = waiting.pop()
        if node.directives and _is_left_out(node, info.variable_values):
            continue
        if isinstance(node, FieldNode) and node.name.value == name:
            return True
        if isinstance(node, FragmentSpreadNode):
            node = unvisited.pop(node.name.value, None)
        if node and node.selection_set:
            waiting += node.selection_set.selections
    return False


def _is_left_out(node: Any, variables: dict[str, Any]) -> bool:
    for directive in node.directives:
        if directive.name.value in _LEFT_OUT_BY:
            given: BooleanValueNode | VariableNode = directive.arguments[0].value
            value = (
                variables.get(given.name.value) if isinstance(given, VariableNode) else given.value
            )
            if value is _LEFT_OUT_BY[directive.name.value]:
                return True
    return False
