"""Presence and emotes across two web servers, one of which is killed, and a Redis that restarts."""

import pytest

from tests.api.rest.calls import listen, post
from tests.e2e.test_faults import Installation
from tests.support.client import FLEET, Site, eventually
from tests.support.stack import free_port, is_healthy

pytestmark = pytest.mark.services

SEATS = "seats { isConnected }"


def connected(match):
    return [seat["isConnected"] for seat in match["seats"]]


def test_presence_crosses_servers_and_outlasts_their_faults(start_stack):
    redis_port, other_port = free_port(), free_port()
    with start_stack(REDIS_URL=f"redis://127.0.0.1:{redis_port}") as one:
        one.spare_migrating()
        parts, two = Installation(one, redis_port), Site(f"http://127.0.0.1:{other_port}")
        one.closing.enter_context(two.closing)
        parts.commands["other"] = ["web", "--port", other_port]
        parts.start("redis", "web", "other")
        eventually(lambda: is_healthy(two), seconds=120)
        id, host, guest = one.match()
        (unfollowed, _host, passer) = one.match()
        guest, passer = two.client(guest.token), two.client(passer.token)

        reader = host.follow(id, fields=SEATS)
        assert connected(next(reader)["match"]) == [True, False]
        assert connected(next(guest.follow(id, fields=SEATS))["match"]) == [True, True]
        assert connected(next(reader)["match"]) == [True, True]
        with listen(host, f"/matches/{id}/emotes/events") as emotes:
            emotes.block()
            post(guest, f"/matches/{id}/emotes", emote="HELLO")
            assert next(emotes)["seat"] == 1

        parts.kill("redis")
        assert connected(next(passer.follow(unfollowed, fields=SEATS))["match"]) == [False, True]
        assert connected(host.match(unfollowed, SEATS)) == [False, False]
        assert guest.play(id, FLEET)["error"] is None
        assert connected(next(reader)["match"]) == [True, True]
        parts.start("redis")
        eventually(lambda: connected(host.match(unfollowed, SEATS)) == [False, True])

        parts.kill("other")
        assert next(reader) == {
            "match": {"seats": [{"isConnected": True}, {"isConnected": False}]},
            "moves": [],
        }
        assert "Traceback" not in one.log.read_text()
