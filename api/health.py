"""Says that this web process can play a move: to the sweep, and to whoever asks `/healthz`."""

import asyncio
import logging
import time

from django.conf import settings
from django.utils import timezone
from starlette.requests import Request
from starlette.responses import JSONResponse

from api import connections, lanes
from api.http_errors import http_headers, unavailable
from foundation import write_health
from foundation.refusals import Refusal
from games import heartbeat_file, outages

logger = logging.getLogger(__name__)
_healthy_until = 0.0


async def endpoint(request: Request) -> JSONResponse:
    """Moves need only the database, so a Redis that is away does not make a process unhealthy."""
    lanes.charge_to("", authorization=None, or_else="healthz")  # all who ask are one caller
    try:
        await lanes.REFEREE.run(_check, patiently=True, shared_as="healthz")
    except Refusal as refusal:
        return JSONResponse({"status": "unavailable"}, 503, http_headers(refusal))
    return JSONResponse({"status": "ok"})


def _check() -> None:
    """However often it is asked, it writes no more than the heartbeat does."""
    global _healthy_until
    if write_health.is_refused() or time.monotonic() >= _healthy_until:
        _beat(thoroughly=True)
        _healthy_until = time.monotonic() + outages.BEAT_SECONDS


def _beat(*, thoroughly: bool = False) -> None:
    """Clocks run and `/healthz` says yes on the same evidence, which is that this succeeds."""
    if write_health.was_just_refused():
        raise unavailable()

    def write() -> None:
        if thoroughly or write_health.is_refused():
            write_health.check_room()
        outages.report_web_alive()

    connections.probe(write)


async def keep_reporting() -> None:
    has_reported = False
    while True:
        try:
            is_in_doubt = connections.database_is_away() or write_health.is_refused()
            if has_reported and settings.HEARTBEAT_FILE and not is_in_doubt:
                heartbeat_file.web_at.set(timezone.now())
            else:
                await lanes.REFEREE.run_bare(_beat)
                has_reported = True
        except Refusal:
            pass  # the silence is the report
        except Exception:
            logger.exception("The heartbeat failed")
        await asyncio.sleep(outages.BEAT_SECONDS)
