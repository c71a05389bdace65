"""Serves the apps' static files from where they are installed, so nothing has to be collected."""

import os

from django.contrib.staticfiles import finders
from django.core.exceptions import SuspiciousFileOperation
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import PlainTextResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api import lanes

_GZIP_SECONDS_A_BYTE = 3e-8


def application() -> ASGIApp:
    return GZipMiddleware(_AppStaticFiles(), compresslevel=3)


class _AppStaticFiles(StaticFiles):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_in_turn(message: Message) -> None:
            """Each part is compressed on the event loop."""
            seconds = len(message.get("body", b"")) * _GZIP_SECONDS_A_BYTE
            await lanes.LOOP.in_turn(lambda: None, and_then_seconds=seconds)
            await send(message)

        await super().__call__(scope, receive, send_in_turn)

    def lookup_path(self, path: str) -> tuple[str, os.stat_result | None]:
        try:
            found = finders.find(path)
        except (SuspiciousFileOperation, ValueError):
            found = None
        return (found, os.stat(found)) if found else ("", None)

    async def get_response(self, path: str, scope: Scope) -> Response:
        try:
            response = await super().get_response(path, scope)
        except HTTPException as error:
            return PlainTextResponse(error.detail, error.status_code)
        # Names do not change between releases, so a browser must ask whether its copy is current.
        response.headers["Cache-Control"] = "no-cache"
        response.headers["X-Content-Type-Options"] = "nosniff"
        return response
