"""Serves the apps' static files from where they are installed, so nothing has to be collected."""

import os

from django.contrib.staticfiles import finders
from django.core.exceptions import SuspiciousFileOperation
from starlette.exceptions import HTTPException
from starlette.responses import PlainTextResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope


class AppStaticFiles(StaticFiles):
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
