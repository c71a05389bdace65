"""Strawberry's executor, with what it has no hook for: two bounds, batches and shortcuts."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import strawberry
from graphql import GraphQLSchema
from graphql.execution.collect_fields import FieldDetailsList
from strawberry.schema.schema import StrawberryGraphQLCoreExecutionContext

from api import budget
from api.graphql.compiled import lookahead, shortcuts
from api.graphql.compiled.shortcuts import Shortcut
from api.graphql.errors import MOST_ERRORS
from foundation import metrics
from foundation.refusals import Refusal

#: A list this long is compiled if it is plain. Walking a crosstable of 128 takes seconds.
LONG_LIST = 50

logger = logging.getLogger(__name__)


def core_schema(schema: strawberry.Schema) -> GraphQLSchema:
    """The schema in graphql-core's terms."""
    return schema._schema


class Executor(StrawberryGraphQLCoreExecutionContext):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._weights: dict[object, int] = {}
        self._finders: dict[object, lookahead.Finder | None] = {}
        self._long_lists: dict[object, Shortcut | None] = {}

    def execute_operation(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().execute_operation(*args, **kwargs)
        finally:
            self.root_value = None  # an executor is a cycle, and an event may hold many rows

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
        walk = partial(super().complete_list_value, kind, uses, info, path, items, position)
        if not (isinstance(items, list | tuple) and items):
            return walk()
        key = (kind, *(id(use.node) for use in uses))
        if key not in self._weights:
            self._weights[key] = shortcuts.weight(self, kind.of_type, uses)
            self._finders[key] = lookahead.finder(self, kind, uses)
        budget.spend(len(items) * self._weights[key])
        if find := self._finders[key]:
            with suppress(Refusal):  # the walk meets it again, and reports it in its place
                self.context_value.expect(found.row for found in find(items))
        if len(items) < LONG_LIST:
            return walk()
        if key not in self._long_lists:
            self._long_lists[key] = shortcuts.for_value(self, kind.of_type, uses)
        each = self._long_lists[key]
        return self.try_shortcut(lambda: list(map(each, items)), walk) if each else walk()

    def try_shortcut(self, shortcut: Callable[[], Any], walk: Callable[[], Any]) -> Any:
        try:
            return shortcut()
        except Exception as error:
            metrics.COMPILED_FALLBACKS.labels("error").inc()
            errors = len(self.collected_errors.errors)
            answer = walk()
            if len(self.collected_errors.errors) == errors:
                logger.error("A shortcut failed where the executor did not", exc_info=error)
            return answer
