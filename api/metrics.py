"""Serves Prometheus metrics to whoever has the operator's token."""

import os
from collections.abc import Iterator
from datetime import datetime, timedelta
from secrets import compare_digest

from django.conf import settings
from django.db.models import Min
from django.utils import timezone
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from api import lanes
from api.webhooks.models import Delivery
from foundation.refusals import Refusal
from games import outages
from games.models import Match, Review
from tournaments.models import Pairing

_USUAL_BOT_WAIT = timedelta(seconds=3)


async def endpoint(request: Request) -> Response:
    if not settings.METRICS_TOKEN:
        return PlainTextResponse("Not Found", 404)
    given = request.headers.get("authorization", "").encode()
    if not compare_digest(given, f"Bearer {settings.METRICS_TOKEN}".encode()):
        return PlainTextResponse("Unauthorized", 401, {"WWW-Authenticate": "Bearer"})
    try:
        stored = await lanes.OTHER.run(lambda: generate_latest(_Stored()))
    except Refusal:
        stored = b""  # the counted figures matter most when the database is away
    return Response(generate_latest(_counted()) + stored, media_type=CONTENT_TYPE_LATEST)


def _counted() -> CollectorRegistry:
    """Of every process that one `stolik` command started, or else of this one."""
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return REGISTRY
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return registry


class _Stored:
    """What the database says of the whole installation, the same from every machine."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        now = timezone.now()

        def age(moment: datetime | None) -> float:
            return max(0.0, (now - moment).total_seconds()) if moment else 0.0

        bots_turn = Match.objects.filter(bot_due_at__isnull=False)
        waiting = bots_turn.aggregate(since=Min("updated_at"))
        yield GaugeMetricFamily(
            "stolik_bot_delay_seconds",
            "The longest that any match has now been waiting for a bot.",
            value=age(waiting["since"]),
        )
        yield GaugeMetricFamily(
            "stolik_sweep_age_seconds",
            "Since the sweep last ran. Above 3, clocks stand still.",
            value=age(outages.served_until()),
        )
        yield GaugeMetricFamily(
            "stolik_matches_set_aside",
            "Matches that the server cannot work on. The admin lists them.",
            value=Match.objects.exclude(set_aside_at=None).count(),
        )
        overdue = GaugeMetricFamily(
            "stolik_overdue_work", "What is due and not yet done.", labels=["kind"]
        )
        for kind, rows in {
            "clock": Match.objects.in_service().filter(due_at__lt=now),
            "bot": bots_turn.filter(updated_at__lt=now - _USUAL_BOT_WAIT),
            "tournament": Pairing.objects.awaiting_collection(),
            "webhook": Delivery.objects.filter(due_at__lt=now),
            "review": Review.objects.filter(due_at__lt=now),
        }.items():
            overdue.add_metric([kind], rows.count())
        yield overdue
