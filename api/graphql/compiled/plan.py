"""Runs one document with the shortcuts that earlier runs of it have compiled."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeGuard, cast

from django.core.exceptions import SynchronousOnlyOperation
from graphql import DocumentNode, ExecutionResult, GraphQLObjectType, GraphQLSchema
from graphql.execution.collect_fields import FieldDetailsList, collect_fields

from api.graphql.compiled import shortcuts
from api.graphql.compiled.executor import Executor
from api.graphql.compiled.shortcuts import Shortcut
from api.graphql.errors import Malformed
from foundation import metrics


class Plan:
    """For a document that always selects the same: with no directives, or fixed variables."""

    def __init__(self, schema: GraphQLSchema, document: DocumentNode) -> None:
        self._schema, self._document = schema, document
        #: None for a part that is not plain.
        self._shortcuts: dict[Hashable, Shortcut | None] = {}

    def run(
        self, context: object, event: object, variables: dict[str, Any] | None, name: str | None
    ) -> ExecutionResult:
        executor = self._executor(context, event, variables, name)
        if isinstance(executor, list):
            return ExecutionResult(None, executor)
        metrics.COMPILED_ANSWERS.inc()
        return cast(ExecutionResult, executor.execute_operation())

    def for_events(
        self, variables: dict[str, Any] | None, name: str | None
    ) -> Callable[[object], dict[str, Any] | None]:
        """A function from an event of this subscription to the answer's `data`. It uses no
        database, so it may run on the event loop. It gives None where `run` is needed."""
        if ("event", name) not in self._shortcuts:
            executor = self._executor(None, None, variables, name)
            if isinstance(executor, list):
                raise Malformed(*executor)
            self._shortcuts["event", name] = executor.event_shortcut()
        shortcut = self._shortcuts["event", name]

        def answer(event: object) -> dict[str, Any] | None:
            if shortcut is None:
                return None
            try:
                data: dict[str, Any] = shortcut(event)
            except SynchronousOnlyOperation:
                metrics.COMPILED_FALLBACKS.labels("database").inc()
                return None
            except Exception:  # `run` meets it again, and reports it
                metrics.COMPILED_FALLBACKS.labels("error").inc()
                return None
            metrics.COMPILED_ANSWERS.inc()
            return data

        return answer

    def _executor(
        self, context: object, event: object, variables: dict[str, Any] | None, name: str | None
    ) -> Any:
        return _WithShortcuts.build(
            *(self._schema, self._document, event, context, variables, name),
            known=self._shortcuts,
            is_awaitable=_never,
            is_async_iterable=_never,
        )


def _never(_value: object) -> TypeGuard[Any]:
    return False


class _WithShortcuts(Executor):
    def __init__(self, *args: Any, known: dict[Hashable, Shortcut | None], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._shortcuts = known

    def execute_field(
        self, parent_type: GraphQLObjectType, source: Any, uses: FieldDetailsList, *rest: Any
    ) -> Any:
        key = (parent_type.name, *(id(use.node) for use in uses))
        if key not in self._shortcuts:
            self._shortcuts[key] = shortcuts.for_field(self, parent_type, uses)
        shortcut = self._shortcuts[key]
        walk = partial(super().execute_field, parent_type, source, uses, *rest)
        return self.try_shortcut(partial(shortcut, source), walk) if shortcut else walk()

    def event_shortcut(self) -> Shortcut | None:
        root = self.schema.subscription_type
        assert root is not None
        selected = collect_fields(
            self.schema, self.fragments, self.variable_values, root, self.operation
        )
        ((name, uses),) = selected.grouped_field_set.items()
        answer = shortcuts.for_value(self, root.fields[uses[0].node.name.value].type, uses)
        return answer and (lambda event: {name: answer(event)})
