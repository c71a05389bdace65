"""Every time that a program is given is in UTC, and in one shape."""

import json
import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from api.webhooks.models import Delivery
from tests.api.rest.calls import call, listen, post

ANY_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:[^\"]*")
ONE_SHAPE = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6}\+00:00")


def test_times_are_written_alike_whatever_offset_they_came_with(site, settings, monkeypatch):
    settings.TIME_ZONE, settings.WEBHOOKS_ALLOW_PRIVATE = "Europe/Warsaw", True
    # On the second, where `isoformat` would leave the fraction out.
    now = datetime.now(UTC).replace(microsecond=0)
    monkeypatch.setattr("django.utils.timezone.now", lambda: now)
    ola, jan = site.account("Ola"), site.account("Jan")
    post(jan, "/me/webhooks", url=f"{site.url}/nowhere")
    post(ola, "/challenges", game="KOD", opponentId=jan.id)
    id = jan.create("KOD", firstSeat=0)["match"]["id"]
    ola.join(id), ola.act("resign", id)
    cup = {"name": "Cup", "game": "KOD", "startsAt": f"{now.year + 1}-01-01T18:00:00+01:00"}
    types, fields = "input: TournamentInput!", "tournament { startsAt createdAt }"
    shown = {
        "GraphQL": ola.call("createTournament", fields, types, input=cup),
        "REST": post(ola, "/tournaments", **cup),
        "subscription": next(ola.follow(id)),
        "export": call(ola, "GET", "/me/data").json(),
        "webhooks": [json.loads(each.payload) for each in Delivery.objects.all()],
    }
    since = now.astimezone(ZoneInfo("Asia/Kolkata")).isoformat()
    with listen(ola, "/me/events", since=since) as events:
        shown["stream"] = [next(events), events.last_id]
    for where, answer in shown.items():
        times = ANY_TIME.findall(json.dumps(answer))
        assert times, where
        assert [time for time in times if not ONE_SHAPE.fullmatch(time)] == [], where
    starts = {shown["REST"]["startsAt"], shown["GraphQL"]["tournament"]["startsAt"]}
    assert starts == {f"{now.year + 1}-01-01T17:00:00.000000+00:00"}
