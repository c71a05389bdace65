"""graphql-core's executor, with a budget for lists and shortcuts for plain fields."""

from contextlib import suppress
from typing import Any

from graphql import GraphQLObjectType
from graphql.execution.collect_fields import FieldDetailsList, collect_fields
from strawberry.schema.schema import StrawberryGraphQLCoreExecutionContext

from api import budget
from api.graphql import shortcuts
from api.graphql.errors import MOST_ERRORS
from api.graphql.shortcuts import Shortcuts


class Executor(StrawberryGraphQLCoreExecutionContext):
    def __init__(self, *args: Any, known: Shortcuts | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._shortcuts = known

    def execute_field(
        self, parent_type: GraphQLObjectType, source: Any, uses: FieldDetailsList, *rest: Any
    ) -> Any:
        if self._shortcuts is not None:
            key = (parent_type.name, *(id(use.node) for use in uses))
            if key not in self._shortcuts:
                self._shortcuts[key] = shortcuts.for_field(self, parent_type, uses)
            if shortcut := self._shortcuts[key]:
                with suppress(Exception):
                    return shortcut(source)
        return super().execute_field(parent_type, source, uses, *rest)

    def handle_field_error(self, raw_error: Exception, *rest: Any) -> None:
        """Finding an error's line means reading the query again, so only those shown are found."""
        errors = self.collected_errors.errors
        is_shown = len(errors) < MOST_ERRORS
        super().handle_field_error(
            raw_error if is_shown else errors[-1].with_traceback(None), *rest
        )

    def complete_list_value(
        self, kind: Any, uses: FieldDetailsList, info: Any, path: Any, items: Any, position: Any
    ) -> Any:
        if isinstance(items, list | tuple):
            budget.spend(len(items) * shortcuts.weight(self, kind.of_type, uses))
        return super().complete_list_value(kind, uses, info, path, items, position)

    def event_shortcut(self) -> shortcuts.Shortcut | None:
        """From an event of this subscription to the answer's `data`, if all of that is plain."""
        root = self.schema.subscription_type
        if self._shortcuts is None or root is None:
            return None
        key = ("event", id(self.operation))
        if key not in self._shortcuts:
            selected = collect_fields(
                self.schema, self.fragments, self.variable_values, root, self.operation
            )
            ((name, uses),) = selected.grouped_field_set.items()
            answer = shortcuts.for_value(self, root.fields[uses[0].node.name.value].type, uses)
            self._shortcuts[key] = answer and (lambda event: {name: answer(event)})
        return self._shortcuts[key]
