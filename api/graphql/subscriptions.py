"""Opens a subscription, and turns each of its events into an answer."""

from collections.abc import AsyncGenerator
from functools import partial
from inspect import isawaitable
from typing import Any

import msgspec
from graphql import ExecutionResult, create_source_event_stream

from api import budget, lanes
from api.graphql.compiled import Executor
from api.graphql.errors import Malformed
from api.graphql.operations import Operation
from api.graphql.schema import executable
from api.graphql.tournament_answers import TournamentAnswers
from api.streams.sharing import kept, read_with_retries, shared
from api.types.tournaments import Tournament
from players.callers import Caller


class Subscription:
    def __init__(self, operation: Operation, caller: Caller) -> None:
        self._operation, self._caller = operation, caller
        request, plan = operation.request, operation.plan
        self._shortcut = (
            plan.for_events(request.variables, request.operation_name) if plan else None
        )
        self._tournament: TournamentAnswers | None = None

    async def open(self) -> AsyncGenerator[object, None]:
        """Its events. Strawberry's own `subscribe` would execute them on the event loop, where
        resolvers cannot use the database, and whether or not the client is reading."""
        operation, request = self._operation, self._operation.request
        executor = Executor.build(
            *(executable, operation.document.node, None, operation.context(self._caller)),
            *(request.variables, request.operation_name),
        )
        if isinstance(executor, list):
            raise Malformed(*executor)
        events: Any = create_source_event_stream(executor)
        if isawaitable(events):
            events = await events
        if isinstance(events, ExecutionResult):
            raise Malformed(*events.errors or ())
        return events  # type: ignore[no-any-return]

    async def answer(self, event: object) -> bytes:
        """An event may name its `audience`: readers with the same one get the same answer, unless
        a resolver asks who they are."""
        if isinstance(event, Tournament):
            self._tournament = self._tournament or TournamentAnswers(self._operation, self._caller)
            return await self._tournament.answer(event)
        audience = getattr(event, "audience", None)
        key = audience and (audience, self._operation.key)
        if self._shortcut:
            compiled = partial(self._compiled, event)
            if answer := await lanes.LOOP.run(partial(kept, key, compiled) if key else compiled):
                return answer
        in_full, lane = partial(self._in_full, event), self._operation.lane
        if not key:
            return (await read_with_retries(in_full, lane))[0]
        answer, only_for = await shared(("in full", key), in_full, lane)
        return answer if only_for in (None, self) else (await read_with_retries(in_full, lane))[0]

    def _compiled(self, event: object) -> bytes | None:
        assert self._shortcut is not None
        with budget.one_answer():
            data = self._shortcut(event)
        return msgspec.json.encode({"data": data}) if data else None

    def _in_full(self, event: object) -> tuple[bytes, "Subscription | None"]:
        context = self._operation.context(self._caller)
        answer = self._operation.run(context, event)
        only_for = self if context.is_personal or "errors" in answer else None
        return msgspec.json.encode(answer), only_for
