"""Answers a tournament's followers. What a spectator sees is worked out once for each version, and
for an entrant or organiser only the fields that can differ are worked out again."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, partial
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

from api import budget, lanes
from api.graphql.compiled import Plan
from api.graphql.context import Context
from api.graphql.operations import Operation
from api.graphql.schema import executable
from api.streams.sharing import read_with_retries, shared
from api.streams.tournaments import shared_snapshot
from api.types.sealed import sealing, unseal
from api.types.tournaments import PERSONAL_FIELDS, Tournament
from players.callers import Caller
from players.models import Player
from tournaments.snapshots import Snapshot

#: The JSON of each field of the tournament, under the name of the subscription's root field.
_Data = dict[str, dict[str, msgspec.Raw]]


class TournamentAnswers:
    """Those of one subscription."""

    def __init__(self, operation: Operation, caller: Caller) -> None:
        self._operation, self._caller = operation, caller

    async def answer(self, event: Tournament) -> bytes:
        row, viewer, snapshot = event.row, event.viewer, shared_snapshot(event.row)
        key = (row.pk, row.version, get_language(), self._operation.key)
        common = await shared(key, partial(self._common, snapshot))
        if common is None:
            return await read_with_retries(partial(self._whole, snapshot, viewer))
        if viewer is None or self._personal_part is None:
            return await lanes.LOOP.run(partial(_merged, common, {}, viewer))
        await shared(("personal rows", row.pk, row.version), partial(_load_personal_rows, snapshot))
        answer = await lanes.LOOP.run(partial(self._from_memory, common, snapshot, viewer))
        return answer or await read_with_retries(
            partial(self._from_database, common, snapshot, viewer)
        )

    def _common(self, snapshot: Snapshot) -> _Data | None:
        """None if it cannot be shared."""
        context = self._operation.context(self._caller)
        with sealing():
            answer = self._operation.run(context, Tournament.on(snapshot, None))
        if context.is_personal or "errors" in answer:
            return None
        return {
            root: {name: msgspec.Raw(msgspec.json.encode(value)) for name, value in fields.items()}
            for root, fields in answer["data"].items()
        }

    @cached_property
    def _personal_part(self) -> DocumentNode | None:
        return _only(self._operation, PERSONAL_FIELDS)

    @cached_property
    def _shortcut(self) -> Callable[[object], dict[str, Any] | None]:
        assert self._personal_part is not None
        request = self._operation.request
        plan = Plan(executable, self._personal_part)
        return plan.for_events(request.variables, request.operation_name)

    def _from_memory(self, common: _Data, snapshot: Snapshot, viewer: Player) -> bytes | None:
        with budget.one_answer():
            personal = self._shortcut(Tournament.on(snapshot, viewer))
        return _merged(common, personal, viewer) if personal else None

    def _from_database(self, common: _Data, snapshot: Snapshot, viewer: Player) -> bytes:
        assert self._personal_part is not None
        context = Context(self._caller, self._personal_part)
        answer = self._operation.run(context, Tournament.on(snapshot, viewer))
        if "errors" in answer:
            return self._whole(snapshot, viewer)
        return _merged(common, answer["data"], viewer)

    def _whole(self, snapshot: Snapshot, viewer: Player | None) -> bytes:
        context = self._operation.context(self._caller)
        return msgspec.json.encode(self._operation.run(context, Tournament.on(snapshot, viewer)))


def _load_personal_rows(snapshot: Snapshot) -> None:
    if snapshot.tournament.started_at and not snapshot.tournament.over_the_board:
        _games = snapshot.next_games
    _entrants = snapshot.entrants


def _merged(common: _Data, personal: dict[str, Any], viewer: Player | None) -> bytes:
    data = {root: fields | personal.get(root, {}) for root, fields in common.items()}
    return unseal(msgspec.json.encode({"data": data}), viewer)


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

    def spread(node: Any) -> Any:
        return fragments[node.name.value] if isinstance(node, FragmentSpreadNode) else node

    def inside(node: Any) -> SelectionSetNode | None:
        selections: SelectionSetNode | None = spread(node).selection_set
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
                kept.append(
                    InlineFragmentNode(
                        type_condition=spread(each).type_condition,
                        directives=each.directives,
                        selection_set=pruned(each, in_root=in_root),
                    )
                )
            elif not in_root:
                kept.append(replace(each, selection_set=pruned(each, in_root=True)))
            elif _key(each) in keys:
                kept.append(each)
        return SelectionSetNode(selections=tuple(kept))

    narrowed = replace(chosen, selection_set=pruned(chosen, in_root=False))
    return DocumentNode(definitions=(narrowed, *fragments.values())) if keys else None


def _key(field: FieldNode) -> str:
    return (field.alias or field.name).value
