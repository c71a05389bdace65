"""Runs an operation, whichever way it arrived. All but `stream` belongs in a database thread."""

from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from dataclasses import dataclass
from inspect import isawaitable
from typing import Any, Self

import msgspec
from django.utils.translation import gettext as _
from graphql import (
    ExecutionResult,
    GraphQLError,
    OperationType,
    create_source_event_stream,
    get_operation_ast,
)

from api import budget
from api.graphql.compiled import Executor, Plan
from api.graphql.context import Context
from api.graphql.documents import Document, read_document
from api.graphql.errors import MOST_ERRORS, Malformed, format_error, is_about_variables
from api.graphql.schema import executable, schema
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


@dataclass(frozen=True)
class Operation:
    request: Request
    document: Document
    kind: OperationType

    @classmethod
    def prepare(cls, request: Request) -> Self:
        document = read_document(request.query)
        chosen = get_operation_ast(document.node, request.operation_name)
        if chosen is None:
            message = _("Give the name of one of the document’s operations as operationName.")
            raise Malformed(GraphQLError(message))
        return cls(request, document, chosen.operation)

    @property
    def plan(self) -> Plan | None:
        return self.document.plans.get(self.request.operation_name)

    def context(self, caller: Caller) -> Context:
        return Context(caller, self.document.node, self.plan)

    def run(self, context: Context, event: object = None) -> dict[str, Any]:
        """The answer to a query or mutation, or to one event of a subscription."""
        with budget.one_answer():
            result = schema.execute_sync(
                self.document.outline,
                self.request.variables,
                context,
                event,
                self.request.operation_name,
            )
        answer: dict[str, Any] = {"data": result.data}
        if errors := (result.errors or [])[:MOST_ERRORS]:
            if all(map(is_about_variables, errors)):
                raise Malformed(*errors)
            answer["errors"] = [format_error(error) for error in errors]
        return answer | {"extensions": result.extensions} if result.extensions else answer

    async def stream(self, caller: Caller) -> AsyncGenerator[bytes, None]:
        """Each answer of a subscription, as JSON."""
        request, plan = self.request, self.plan
        executor = Executor.build(
            *(executable, self.document.node, None, self.context(caller)),
            *(request.variables, request.operation_name),
        )
        if isinstance(executor, list):
            raise Malformed(*executor)
        shortcut = plan and plan.for_events(request.variables, request.operation_name)
        events: Any = create_source_event_stream(executor)
        if isawaitable(events):
            events = await events
        if isinstance(events, ExecutionResult):
            raise Malformed(*events.errors or ())
        async with aclosing(events):
            async for event in events:
                yield await self._render(caller, event, shortcut)

    async def _render(
        self, caller: Caller, event: object, shortcut: Callable[..., Any] | None
    ) -> bytes:
        def render_in_full() -> tuple[bytes, Caller | None]:
            context = self.context(caller)
            answer = self.run(context, event)
            only_for = caller if context.is_personal or "errors" in answer else None
            return msgspec.json.encode(answer), only_for

        async def render() -> tuple[bytes, Caller | None]:
            with budget.one_answer():
                if shortcut and (data := shortcut(event)):
                    return msgspec.json.encode({"data": data}), None
            return await in_thread(render_in_full)

        if audience := getattr(event, "audience", None):
            answer, only_for = await shared((audience, msgspec.json.encode(self.request)), render)
            if only_for is None or only_for is caller:
                return answer
        return (await render())[0]
