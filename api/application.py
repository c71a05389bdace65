"""Puts GraphQL, REST, streams and Django together as one ASGI application."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from django.conf import settings
from starlette.middleware.cors import CORSMiddleware
from starlette.routing import Mount, Route, Router, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from api import health, metrics, static_files
from api.django_bridge import DjangoApplication
from api.graphql import over_http, over_socket
from api.intake import Intake
from api.middleware import RequestMiddleware
from api.rest import events
from api.streams import sources
from api.streams.hub import hub
from api.streams.presence import tracker

#: These take bearer tokens and never cookies, so a page on any origin may safely call them.
_CROSS_ORIGIN_PATHS = ("/graphql", "/api/", "/oauth/token", "/oauth/revoke", "/.well-known/")


def build_application() -> ASGIApp:
    router = Router(
        [
            WebSocketRoute("/graphql", over_socket.endpoint),
            WebSocketRoute("/graphql/", over_socket.endpoint),
            *events.routes,
            Route("/healthz", health.endpoint),
            Route("/metrics", metrics.endpoint),
            Mount("/static", static_files.application()),
        ],
        redirect_slashes=False,
        default=DjangoApplication(),
        lifespan=_lifespan,
    )

    async def route(scope: Scope, receive: Receive, send: Send) -> None:
        is_graphql = scope["type"] == "http" and scope["path"] in ("/graphql", "/graphql/")
        await (over_http.endpoint if is_graphql else router)(scope, receive, send)

    same_origin = Intake(route)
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
        is_from_an_app = scope.get("method") == "POST" and b"origin" not in dict(scope["headers"])
        await (cross_origin if is_api and not is_from_an_app else same_origin)(scope, receive, send)

    application: Any = RequestMiddleware(by_path)
    if settings.TRACES_TO:
        from api import tracing  # its packages are optional

        application = tracing.instrument(application, tracing.provider_from_environment())
    if settings.TRUSTED_PROXIES:
        application = ProxyHeadersMiddleware(application, settings.TRUSTED_PROXIES)

    async def with_peer(scope: Scope, receive: Receive, send: Send) -> None:
        scope["peer"] = scope.get("client")  # before a proxy's headers replace it
        await application(scope, receive, send)

    return with_peer


@asynccontextmanager
async def _lifespan(_app: object) -> AsyncIterator[None]:
    with hub.open():
        jobs = (
            sources.listen_to_other_processes(),
            sources.poll_database(),
            tracker.run(),
            health.keep_reporting(),
        )
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks, timeout=1)
