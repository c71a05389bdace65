"""Runs an operation, whichever way it arrived."""

from dataclasses import dataclass
from functools import cached_property, partial
from hashlib import sha256
from typing import Any, Self

import msgspec
from django.utils.translation import gettext as _
from graphql import GraphQLError, OperationType, get_operation_ast
from strawberry.types import ExecutionResult

from api import budget, lanes
from api.graphql import persisted
from api.graphql.compiled import Plan
from api.graphql.context import Context
from api.graphql.documents import Document, known_document, read_document
from api.graphql.errors import MOST_ERRORS, Malformed, format_error, is_about_variables
from api.graphql.schema import OWN_EXTENSIONS, schema
from api.lanes import Lane
from foundation.refusals import ErrorCode, Refusal
from players.callers import Caller

_SHORT_QUERY = 3_000
#: Clients send these empty to mean that they have none.
_OPTIONAL = ("variables", "operationName", "extensions")


class Request(msgspec.Struct, rename="camel"):
    query: str
    variables: dict[str, Any] | None = None
    operation_name: str | None = None
    extensions: dict[str, Any] | None = None

    @classmethod
    def read(cls, data: object) -> Self:
        if isinstance(data, dict):
            data = data | {name: None for name in _OPTIONAL if data.get(name) == ""}
            if not data.get("query") and (text := persisted.text_for(data.get("extensions"))):
                data["query"] = text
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
        persisted.keep(request.query, request.extensions)
        chosen = get_operation_ast(document.node, request.operation_name)
        if chosen is None:
            message = _("Give the name of one of the document’s operations as operationName.")
            raise Malformed(GraphQLError(message))
        return cls(request, document, chosen.operation)

    @property
    def plan(self) -> Plan | None:
        return self.document.plan if self.lane is lanes.MOVES else None

    @property
    def lane(self) -> Lane:
        return lanes.MOVES if self.request.operation_name in self.document.quick else lanes.OTHER

    @cached_property
    def key(self) -> bytes:
        """The same for all who sent the same."""
        return sha256(msgspec.json.encode(self.request)).digest()

    def context(self, caller: Caller) -> Context:
        return Context(caller, self.document.node, self.plan)

    def run(self, context: Context, event: object = None) -> dict[str, Any]:
        """The answer to a query or mutation, or to one event of a subscription."""
        with budget.one_answer():
            result = self._execute(context, event)
        answer: dict[str, Any] = {"data": result.data}
        result.data = None  # the result is in a cycle, which would keep megabytes for long
        if errors := (result.errors or [])[:MOST_ERRORS]:
            if all(map(is_about_variables, errors)):
                raise Malformed(*errors)
            answer["errors"] = [format_error(error) for error in errors]
        return answer | {"extensions": result.extensions} if result.extensions else answer

    def _execute(self, context: Context, event: object) -> ExecutionResult:
        variables, name = self.request.variables, self.request.operation_name
        if context.plan and schema.extensions == OWN_EXTENSIONS:  # nobody is listening
            result = context.plan.run(context, event, variables, name)
            return ExecutionResult(result.data, result.errors)
        return schema.execute_sync(self.document.outline, variables, context, event, name)


async def lane_for(data: object, *, has_token: bool) -> Lane:
    """Where to run a request that has not yet been checked."""
    if not (has_token and isinstance(data, dict)):
        return lanes.OTHER
    query = data.get("query") or persisted.known_text(data.get("extensions"))
    name = data.get("operationName") or None
    if not (isinstance(query, str) and isinstance(name, str | None)):
        return lanes.OTHER
    document = known_document(query)
    if document is None and len(query) <= _SHORT_QUERY:
        # It may be a move, which must not wait in another lane to be recognised.
        document = await lanes.MOVES.run_if_spare(partial(_read_or_none, query))
    return lanes.MOVES if document and name in document.quick else lanes.OTHER


def _read_or_none(query: str) -> Document | None:
    try:
        return read_document(query)
    except (Malformed, Refusal):  # it is reported when the request is run
        return None
