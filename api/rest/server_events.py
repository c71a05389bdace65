"""Serves a source of events as `text/event-stream`, for as long as client and token last."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Collection
from contextlib import aclosing
from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from api import backpressure, lanes
from api.middleware import address_of
from api.rest import problems
from api.rest.problems import Problem
from api.streams import sessions
from api.streams.hub import HubClosed, Inbox
from players import app_versions, tokens
from players.callers import Caller

MEDIA_TYPE = "text/event-stream"
KEEP_ALIVE_SECONDS = 15
#: Clients ignore it.
COMMENT = b": keep-alive\n\n"
#: Stands in for the header `Last-Event-ID`, which polyfills and a new `EventSource` cannot send.
LAST_EVENT_ID = "lastEventId"

_HEADERS = [
    (b"content-type", f"{MEDIA_TYPE}; charset=utf-8".encode()),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),  # or nginx holds events back
]


Events = AsyncGenerator[bytes, None]


def event(id: str | None, json: bytes) -> bytes:
    return (f"id: {id}\n".encode() if id else b"") + b"data: %b\n\n" % json


def last_event_id(request: Request) -> tuple[str, str]:
    """What names it, and its value, which may be empty. A browser resumes with the header and its
    first address, so the header is the later."""
    if in_header := request.headers.get("last-event-id"):
        return "Last-Event-ID", in_header
    return LAST_EVENT_ID, request.query_params.get(LAST_EVENT_ID, "")


class EventStream:
    """An ASGI endpoint. It waits for the first event, so that a refusal gets its HTTP status."""

    def __init__(
        self, source: Callable[[Request, Caller], Events], parameters: Collection[str]
    ) -> None:
        self.source, self.parameters = source, {*parameters, LAST_EVENT_ID}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            is_get = scope["method"] == "GET"
            answer = await self._serve(scope, receive, send) if is_get else _wrong_method()
        except Exception as error:
            answer = _response(Problem.of(error))
        if answer:
            await answer(scope, receive, send)

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> Response | None:
        request, address = Request(scope, receive), address_of(scope)
        await request.body()  # so that all there is left to receive is the client's leaving
        authorization = request.headers.get("authorization")
        build = request.headers.get(app_versions.HEADER)
        caller = await lanes.OTHER.run(
            partial(Caller.identify, address=address, authorization=authorization, build=build)
        )
        for name in request.query_params:
            if name not in self.parameters or name in request.path_params:
                raise problems.unknown(name)
        with (
            sessions.counted(sessions.SOCKETS_PER_ADDRESS, address),
            sessions.session(caller) as ending,
        ):
            async with aclosing(self.source(request, caller)) as events:
                first = await anext(events, b"")
                if not first:
                    return Response(None, 204, media_type=MEDIA_TYPE)  # a browser then stays away
                await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
                await _write(send, first)
                del first  # an idle stream holds no match
                last_words = await _follow(events, ending, scope, receive, send)
        await send({"type": "http.response.body", "body": last_words})
        return None


async def _next_event(events: Events, scope: Scope) -> bytes:
    await backpressure.room(scope)
    return await anext(events, b"")


async def _follow(
    events: Events, ending: Inbox, scope: Scope, receive: Receive, send: Send
) -> bytes:
    """Write events until the stream must end, and give what is left to say."""
    gone, revoked = asyncio.ensure_future(receive()), asyncio.ensure_future(ending.get())
    coming = asyncio.ensure_future(_next_event(events, scope))
    try:
        while True:
            await asyncio.wait(
                (gone, revoked, coming), timeout=KEEP_ALIVE_SECONDS, return_when="FIRST_COMPLETED"
            )
            if revoked.done():
                revoked.result()
                raise tokens.bad_token()
            if gone.done() or (coming.done() and not coming.result()):
                return b""
            if coming.done():
                await _write(send, coming.result())
                coming = asyncio.ensure_future(_next_event(events, scope))
            else:
                await _write(send, COMMENT)
    except HubClosed:
        return b""  # the server is restarting, and the client resumes
    except Exception as error:
        return b"event: refusal\ndata: %b\n\n" % Problem.of(error).content
    finally:
        for waiting in (gone, revoked, coming):
            waiting.cancel()
        await asyncio.gather(gone, revoked, coming, return_exceptions=True)


async def _write(send: Send, chunk: bytes) -> None:
    await send({"type": "http.response.body", "body": chunk, "more_body": True})


def _wrong_method() -> Response:
    return _response(Problem.wrong_method("GET"))


def _response(problem: Problem) -> Response:
    return Response(problem.content, problem.status, problem.headers, problems.MEDIA_TYPE)
