"""Says that this web process works: to the sweep, and to whoever asks `/healthz`."""

import asyncio
import logging
from functools import partial

from django.conf import settings
from django.db import connection
from django.utils import timezone
from starlette.requests import Request
from starlette.responses import JSONResponse

from api import connections, lanes
from api.faults import http_headers
from foundation.refusals import Refusal
from games import outages, pulse

logger = logging.getLogger(__name__)


async def endpoint(request: Request) -> JSONResponse:
    """Moves need only the database, so a Redis that is away does not make a process unhealthy."""
    lanes.charge_to("", authorization=None, or_else="healthz")  # all who ask are one caller
    try:
        await lanes.REFEREE.run(_ask_database, patiently=True, shared_as="healthz")
    except Refusal as refusal:
        return JSONResponse({"status": "unavailable"}, 503, http_headers(refusal))
    return JSONResponse({"status": "ok"})


def _ask_database() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")


async def keep_reporting() -> None:
    has_reported = False
    while True:
        try:
            if has_reported and settings.PULSE_FILE and not connections.database_is_away():
                pulse.web_at.set(timezone.now())
            else:
                await lanes.REFEREE.run_bare(partial(connections.probe, outages.report_web_alive))
                has_reported = True
        except Refusal:
            pass  # the silence is the report
        except Exception:
            logger.exception("The heartbeat failed")
        await asyncio.sleep(outages.BEAT_SECONDS)
