"""Puts the doors together as one ASGI application."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from django.conf import settings
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Mount, Route, Router, WebSocketRoute
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from api import health, metrics
from api.edge import Edge, SizeLimits, refused
from api.faults import unavailable
from api.graphql import over_http, over_socket
from api.rest import events
from api.static_files import AppStaticFiles
from api.streams import links
from api.streams.hub import hub
from api.threads import database_is_away

#: These take bearer tokens and never cookies, so a page on any origin may safely call them.
_CROSS_ORIGIN_PATHS = ("/graphql", "/api/", "/oauth/token", "/oauth/revoke", "/.well-known/")


class _Django:
    """Django starts a thread for every request. Here they queue for no more than the pool has."""

    def __init__(self, handler: ASGIApp) -> None:
        self.handler = handler
        self.line = asyncio.Semaphore(settings.DATABASE_THREADS)
        self.slow_line = asyncio.Semaphore(settings.PASSWORD_THREADS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await WebSocketClose()(scope, receive, send)
        answer: list[Message] = []

        async def keep(message: Message) -> None:
            answer.append(message)

        async with self.slow_line if scope["is_slow"] else self.line:
            app = refused(scope["path"], unavailable()) if database_is_away() else self.handler
            await app(scope, receive, keep)
        for message in answer:  # only now, so that a client that reads slowly holds no place
            await send(message)
        return None


def build_application(django: Any) -> ASGIApp:
    router = Router(
        [
            Route("/graphql", over_http.endpoint, methods=["GET", "POST"]),
            Route("/graphql/", over_http.endpoint, methods=["GET", "POST"]),
            WebSocketRoute("/graphql", over_socket.endpoint),
            WebSocketRoute("/graphql/", over_socket.endpoint),
            *events.routes,
            Route("/healthz", health.endpoint),
            Route("/metrics", metrics.endpoint),
            Mount("/static", GZipMiddleware(AppStaticFiles(), compresslevel=3)),
        ],
        redirect_slashes=False,
        default=_Django(django),
        lifespan=_lifespan,
    )
    same_origin = SizeLimits(router)
    cross_origin = CORSMiddleware(
        same_origin,
        allow_origins=settings.CORS_ORIGINS,
        allow_methods=["*"],
        allow_headers=["*"],
        expose_headers=["ETag", "Location", "Retry-After", "X-Request-Id"],
        max_age=7200,
    )

    async def by_path(scope: Scope, receive: Receive, send: Send) -> None:
        is_api = scope.get("path", "").startswith(_CROSS_ORIGIN_PATHS)
        await (cross_origin if is_api else same_origin)(scope, receive, send)

    application: Any = Edge(by_path)
    if settings.TRUSTED_PROXIES:
        application = ProxyHeadersMiddleware(application, settings.TRUSTED_PROXIES)
    return application  # type: ignore[no-any-return]


@asynccontextmanager
async def _lifespan(_app: object) -> AsyncIterator[None]:
    with hub.open():
        jobs = (links.hear_other_processes(), links.compare_notes(), health.keep_reporting())
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks, timeout=1)
