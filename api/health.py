"""Says that this web process works: to the sweep, and to whoever asks `/healthz`."""

import asyncio
import logging

from django.db import connection
from starlette.requests import Request
from starlette.responses import JSONResponse

from api.faults import http_headers
from api.threads import in_thread
from foundation.refusals import Refusal
from games import outages

logger = logging.getLogger(__name__)


async def endpoint(request: Request) -> JSONResponse:
    """Moves need only the database, so a Redis that is away does not make a process unhealthy."""
    try:
        await in_thread(_ask_database)
    except Refusal as refusal:
        return JSONResponse({"status": "unavailable"}, 503, http_headers(refusal))
    return JSONResponse({"status": "ok"})


def _ask_database() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")


async def keep_reporting() -> None:
    while True:
        try:
            await in_thread(outages.report_web_alive, probe=True)
        except Refusal:
            pass  # the silence is the report
        except Exception:
            logger.exception("The heartbeat failed")
        await asyncio.sleep(outages.BEAT_SECONDS)
