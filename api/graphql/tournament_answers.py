"""Answers a tournament's followers. What a spectator sees is worked out once for each version, and
for an entrant or organiser only the fields that can differ are worked out again."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from typing import Any

import msgspec
from django.utils.translation import get_language
from graphql import (
    DocumentNode,
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    InlineFragmentNode,
    SelectionNode,
    SelectionSetNode,
    get_operation_ast,
)

from api import lanes
from api.graphql.context import Context
from api.graphql.operations import Operation
from api.streams.sharing import patiently, shared
from api.streams.tournaments import shared_sheet
from api.types.tournaments import Tournament, personal_fields
from players.callers import Caller
from players.models import Player
from tournaments.sheets import Sheet

#: The JSON of each field of the tournament, under the name of the subscription's root field.
_Data = dict[str, dict[str, msgspec.Raw]]


class TournamentAnswers:
    """Those of one subscription."""

    def __init__(self, operation: Operation, caller: Caller) -> None:
        self._operation, self._caller = operation, caller
        self._personal_part = cache(partial(_only, operation))

    async def answer(self, event: Tournament) -> bytes:
        row, viewer, sheet = event.row, event.viewer, shared_sheet(event.row)
        key = (row.pk, row.version, get_language(), self._operation.key)
        common = await shared(key, partial(self._common, sheet))
        if common is not None:
            personal = self._personal_part(personal_fields(row)) if viewer else None
            if personal is None:
                return await lanes.LOOP.run(partial(msgspec.json.encode, {"data": common}))
            if answer := await patiently(
                partial(self._with_personal, common, personal, sheet, viewer)
            ):
                return answer
        return await patiently(partial(self._whole, sheet, viewer))

    def _common(self, sheet: Sheet) -> _Data | None:
        """None if it cannot be shared."""
        context = self._operation.context(self._caller)
        answer = self._operation.run(context, Tournament.on(sheet, None))
        if context.is_personal or "errors" in answer:
            return None
        return {
            root: {name: msgspec.Raw(msgspec.json.encode(value)) for name, value in fields.items()}
            for root, fields in answer["data"].items()
        }

    def _with_personal(
        self, common: _Data, personal: DocumentNode, sheet: Sheet, viewer: Player | None
    ) -> bytes | None:
        answer = self._operation.run(Context(self._caller, personal), Tournament.on(sheet, viewer))
        if "errors" in answer:
            return None
        data = {root: common[root] | fields for root, fields in answer["data"].items()}
        return msgspec.json.encode({"data": data})

    def _whole(self, sheet: Sheet, viewer: Player | None) -> bytes:
        context = self._operation.context(self._caller)
        return msgspec.json.encode(self._operation.run(context, Tournament.on(sheet, viewer)))


def _only(operation: Operation, names: frozenset[str]) -> DocumentNode | None:
    """The subscription with only those fields of the tournament that have one of these names, or
    hold a field that has. None if that leaves nothing."""
    document = operation.document.node
    chosen = get_operation_ast(document, operation.request.operation_name)
    assert chosen is not None
    fragments = {
        node.name.value: node
        for node in document.definitions
        if isinstance(node, FragmentDefinitionNode)
    }

    def inside(node: Any) -> SelectionSetNode | None:
        holder = fragments[node.name.value] if isinstance(node, FragmentSpreadNode) else node
        selections: SelectionSetNode | None = holder.selection_set
        return selections

    def fields(node: Any) -> Iterator[FieldNode]:
        for each in getattr(inside(node), "selections", ()):
            yield from [each] if isinstance(each, FieldNode) else fields(each)

    def is_personal(field: FieldNode) -> bool:
        return field.name.value in names or any(map(is_personal, fields(field)))

    # Fields with one name in the answer merge, so they go or stay together.
    keys = {_key(field) for root in fields(chosen) for field in fields(root) if is_personal(field)}

    def pruned(node: Any, *, in_root: bool) -> SelectionSetNode:
        kept: list[SelectionNode] = []
        for each in getattr(inside(node), "selections", ()):
            if not isinstance(each, FieldNode):
                rest = pruned(each, in_root=in_root)
                kept.append(InlineFragmentNode(directives=each.directives, selection_set=rest))
            elif not in_root:
                kept.append(replace(each, selection_set=pruned(each, in_root=True)))
            elif _key(each) in keys:
                kept.append(each)
        return SelectionSetNode(selections=tuple(kept))

    narrowed = replace(chosen, selection_set=pruned(chosen, in_root=False))
    return DocumentNode(definitions=(narrowed, *fragments.values())) if keys else None


def _key(field: FieldNode) -> str:
    return (field.alias or field.name).value
