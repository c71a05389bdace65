"""Runs an operation, whichever way it arrived. All but `stream` belongs in a database thread."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass
from functools import partial
from inspect import isawaitable
from typing import Any, Self, cast

import msgspec
from django.utils.translation import gettext as _
from graphql import (
    DocumentNode,
    ExecutionResult,
    OperationType,
    create_source_event_stream,
    get_operation_ast,
)
from strawberry.schema.schema import StrawberryGraphQLCoreExecutionContext

from api import budget
from api.graphql.context import Context
from api.graphql.documents import read_document
from api.graphql.errors import Malformed, format_error
from api.graphql.schema import executable
from api.streams.sharing import shared
from api.threads import in_thread
from foundation.refusals import ErrorCode, Refusal
from players.callers import Caller

_MOST_ERRORS = 20


class Request(msgspec.Struct, rename="camel"):
    query: str
    variables: dict[str, Any] | None = None
    operation_name: str | None = None
    extensions: dict[str, Any] | None = None

    @classmethod
    def read(cls, data: object) -> Self:
        try:
            return msgspec.convert(data, cls)
        except msgspec.ValidationError as error:
            message = _("This is not a GraphQL request: %(cause)s.") % {"cause": error}
            raise Refusal(ErrorCode.INVALID_INPUT, message) from None


class _Executor(StrawberryGraphQLCoreExecutionContext):
    def complete_list_value(
        self, kind: Any, fields: Any, info: Any, path: Any, items: Any, position: Any
    ) -> Any:
        selections = fields[0].node.selection_set
        if isinstance(items, list | tuple):
            budget.spend(len(items) * (len(selections.selections) if selections else 1))
        return super().complete_list_value(kind, fields, info, path, items, position)


def _never(_value: object) -> Any:
    return False


@dataclass(frozen=True)
class Operation:
    request: Request
    document: DocumentNode
    kind: OperationType | None

    @classmethod
    def prepare(cls, request: Request) -> Self:
        document = read_document(request.query)
        chosen = get_operation_ast(document, request.operation_name)
        return cls(request, document, chosen.operation if chosen else None)

    def run(self, context: Context, event: object = None) -> dict[str, Any]:
        """The answer to a query or mutation, or to one event of a subscription."""
        executor = self._executor(context, event, is_awaitable=_never, is_async_iterable=_never)
        with budget.one_answer():
            result = cast(ExecutionResult, executor.execute_operation())
        if not result.errors:
            return {"data": result.data}
        errors = [format_error(error) for error in result.errors[:_MOST_ERRORS]]
        return {"data": result.data, "errors": errors}

    async def stream(self, caller: Caller) -> AsyncGenerator[bytes, None]:
        """Each answer of a subscription, as JSON."""
        events: Any = create_source_event_stream(self._executor(Context(caller), None))
        if isawaitable(events):
            events = await events
        if isinstance(events, ExecutionResult):
            raise Malformed(*events.errors or ())
        async with aclosing(events):
            async for event in events:
                yield await self._render(caller, event)

    async def _render(self, caller: Caller, event: object) -> bytes:
        """An event may name its `audience`: readers with the same one get the same answer, unless
        a resolver asks who they are."""

        def render() -> tuple[bytes, Caller | None]:
            context = Context(caller)
            answer = self.run(context, event)
            only_for = caller if context.is_personal or "errors" in answer else None
            return msgspec.json.encode(answer), only_for

        if audience := getattr(event, "audience", None):
            key = (audience, msgspec.json.encode(self.request))
            answer, only_for = await shared(key, partial(in_thread, render))
            if only_for is None or only_for is caller:
                return answer
        return (await in_thread(render))[0]

    def _executor(self, context: Context, event: object, **options: Any) -> Any:
        executor = _Executor.build(
            executable,
            self.document,
            event,
            context,
            self.request.variables,
            self.request.operation_name,
            max_coercion_errors=_MOST_ERRORS,
            **options,
        )
        if isinstance(executor, list):
            raise Malformed(*executor)
        return executor
