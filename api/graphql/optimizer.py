"""strawberry-graphql-django's optimizer, taught that a connection also has `nodes`."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from graphql import (
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    GraphQLResolveInfo,
    InlineFragmentNode,
    NameNode,
    SelectionNode,
    SelectionSetNode,
)
from strawberry_django.optimizer import DjangoOptimizerExtension

Fragments = Mapping[str, FragmentDefinitionNode]


class Optimizer(DjangoOptimizerExtension):
    """The library fetches and plans a page only for what is under `edges { node }`. So a
    connection's resolver is shown `nodes` in that form. The answer still follows the real query."""

    def resolve(  # type: ignore[override]
        self, next_: Callable[..., Any], root: Any, info: GraphQLResolveInfo[Any], **arguments: Any
    ) -> Any:
        if "first" in arguments:
            uses = [
                replace(use, selection_set=_as_edges(use.selection_set, info.fragments))
                for use in info.field_nodes
            ]
            info = info._replace(field_nodes=uses)
        return super().resolve(next_, root, info, **arguments)


def _as_edges(selected: SelectionSetNode | None, fragments: Fragments) -> SelectionSetNode:
    selections = selected.selections if selected else ()
    return SelectionSetNode(selections=tuple(_rewrite(each, fragments) for each in selections))


def _rewrite(selection: SelectionNode, fragments: Fragments) -> SelectionNode:
    match selection:
        case FieldNode(name=NameNode(value="nodes")):
            node = FieldNode(name=NameNode(value="node"), selection_set=selection.selection_set)
            return replace(
                selection,
                alias=selection.alias or selection.name,
                name=NameNode(value="edges"),
                selection_set=SelectionSetNode(selections=(node,)),
            )
        case InlineFragmentNode():
            return replace(selection, selection_set=_as_edges(selection.selection_set, fragments))
        case FragmentSpreadNode():
            inside = _as_edges(fragments[selection.name.value].selection_set, fragments)
            return InlineFragmentNode(directives=selection.directives, selection_set=inside)
    return selection
