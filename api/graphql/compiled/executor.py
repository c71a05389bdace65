"""Strawberry's executor, with two bounds for which it has no hook: on lists and on errors."""

from typing import Any

import strawberry
from graphql import GraphQLSchema
from graphql.execution.collect_fields import FieldDetailsList
from strawberry.schema.schema import StrawberryGraphQLCoreExecutionContext

from api import budget
from api.graphql.compiled.shortcuts import weight
from api.graphql.errors import MOST_ERRORS


def core_schema(schema: strawberry.Schema) -> GraphQLSchema:
    """The schema in graphql-core's terms."""
    return schema._schema


class Executor(StrawberryGraphQLCoreExecutionContext):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._weights: dict[object, int] = {}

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
        if isinstance(items, list | tuple) and items:
            key = (kind, *(id(use.node) for use in uses))
            if key not in self._weights:
                self._weights[key] = weight(self, kind.of_type, uses)
            budget.spend(len(items) * self._weights[key])
        return super().complete_list_value(kind, uses, info, path, items, position)
