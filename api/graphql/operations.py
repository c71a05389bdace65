"""Runs an operation, whichever way it arrived. All but `stream` belongs in a database thread."""

from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from dataclasses import dataclass
from inspect import isawaitable
from typing import Any, Self, cast

import msgspec
from django.utils.translation import gettext as _
from graphql import (
    ExecutionResult,
    OperationType,
    create_source_event_stream,
    get_operation_ast,
)

from api import budget
from api.graphql.context import Context
from api.graphql.documents import Document, read_document
from api.graphql.errors import MOST_ERRORS, Malformed, format_error
from api.graphql.executor import Executor
from api.graphql.schema import executable
from api.graphql.shortcuts import Shortcut
from api.streams.sharing import shared
from api.threads import in_thread
from foundation.refusals import ErrorCode, Refusal
from players.callers import Caller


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


def _never(_value: object) -> Any:
    return False


@dataclass(frozen=True)
class Operation:
    request: Request
    document: Document
    kind: OperationType | None

    @classmethod
    def prepare(cls, request: Request) -> Self:
        document = read_document(request.query)
        chosen = get_operation_ast(document.node, request.operation_name)
        return cls(request, document, chosen.operation if chosen else None)

    def run(self, context: Context, event: object = None) -> dict[str, Any]:
        """The answer to a query or mutation, or to one event of a subscription."""
        executor = self._executor(context, event, is_awaitable=_never, is_async_iterable=_never)
        with budget.one_answer():
            result = cast(ExecutionResult, executor.execute_operation())
        if not result.errors:
            return {"data": result.data}
        errors = [format_error(error) for error in result.errors[:MOST_ERRORS]]
        return {"data": result.data, "errors": errors}

    async def stream(self, caller: Caller) -> AsyncGenerator[bytes, None]:
        """Each answer of a subscription, as JSON."""
        executor = self._executor(Context(caller), None)
        shortcut = executor.event_shortcut()
        events: Any = create_source_event_stream(executor)
        if isawaitable(events):
            events = await events
        if isinstance(events, ExecutionResult):
            raise Malformed(*events.errors or ())
        async with aclosing(events):
            async for event in events:
                yield await self._render(caller, event, shortcut)

    async def _render(self, caller: Caller, event: object, shortcut: Shortcut | None) -> bytes:
        """An event may name its `audience`: readers with the same one get the same answer, unless
        a resolver asks who they are."""

        def render_in_full() -> tuple[bytes, Caller | None]:
            context = Context(caller)
            answer = self.run(context, event)
            only_for = caller if context.is_personal or "errors" in answer else None
            return msgspec.json.encode(answer), only_for

        async def render() -> tuple[bytes, Caller | None]:
            if shortcut:
                # No hop is needed, unless it raises: Django does if it asks the database here.
                with suppress(Exception), budget.one_answer():
                    return msgspec.json.encode({"data": shortcut(event)}), None
            return await in_thread(render_in_full)

        if audience := getattr(event, "audience", None):
            answer, only_for = await shared((audience, msgspec.json.encode(self.request)), render)
            if only_for is None or only_for is caller:
                return answer
        return (await render())[0]

    def _executor(self, context: Context, event: object, **options: Any) -> Any:
        executor = Executor.build(
            executable,
            self.document.node,
            event,
            context,
            self.request.variables,
            self.request.operation_name,
            max_coercion_errors=MOST_ERRORS,
            known=self.document.shortcuts,
            **options,
        )
        if isinstance(executor, list):
            raise Malformed(*executor)
        return executor
