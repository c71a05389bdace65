"""Server-sent events."""

import json

import pytest

from api.streams import sessions
from api.streams.hub import hub
from tests.api.rest.calls import call, delete, listen, post, problem
from tests.support.client import FLEET, eventually


def numbers(*updates):
    return [move["number"] for update in updates for move in update["moves"]]


def test_each_viewer_follows_a_match_to_its_end_with_their_own_eyes(site):
    id, host, guest = site.match()
    path = f"/matches/{id}/events"
    with (
        listen(host, path) as own,
        listen(guest, path) as other,
        listen(site.client(), path) as all,
    ):
        streams = (own, other, all)
        assert [next(each)["match"]["mySeat"] for each in streams] == [0, 1, None]
        host.play(id, FLEET)
        assert [next(each)["moves"][0]["notation"] for each in streams] == [FLEET, "fleet", "fleet"]
        guest.act("resign", id)
        for each in streams:
            assert [update["match"]["status"] for update in each] == ["FINISHED"]


def test_a_dropped_stream_resumes_with_exactly_the_missed_moves(site):
    id, host, guest = site.match()
    path = f"/matches/{id}/events"
    host.play(id, FLEET)
    with listen(host, path, afterMove=0) as events:
        assert numbers(next(events)) == [1]
    guest.play(id, FLEET), host.play(id, "A1")
    with listen(host, path, events.last_id, afterMove=0) as events:
        assert numbers(next(events)) == [2, 3]
        guest.play(id, "A1"), host.play(id, "A2"), host.act("resign", id)
        assert numbers(*events) == [4, 5]


def test_only_a_client_that_has_seen_the_end_is_told_not_to_come_back(site):
    id, host, _guest = site.match()
    path = f"/matches/{id}/events"
    with listen(host, path) as events:
        next(events)
    host.act("resign", id)
    with listen(host, path, events.last_id) as events:
        assert [update["match"]["status"] for update in events] == ["FINISHED"]
    assert call(host, "GET", path, headers={"Last-Event-ID": events.last_id}).status_code == 204


def test_my_matches_resume_with_those_that_ended_meanwhile(site):
    id, host, guest = site.match()
    with listen(host, "/me/events") as events:
        assert next(events)["match"]["id"] == id
        assert next(events)["caughtUp"]
        guest.play(id, FLEET)
        assert next(events)["match"]["moveCount"] == 1
    left_at = events.last_id
    guest.act("resign", id)
    for place in ({"last_id": left_at}, {"since": left_at}):
        with listen(host, "/me/events", **place) as events:
            assert next(events)["match"]["status"] == "FINISHED"
            assert next(events)["caughtUp"]
    with listen(host, "/me/events", events.last_id) as events:
        assert next(events)["caughtUp"]


@pytest.mark.parametrize("last_id", ["-1", "1.5", "9" * 5000, "soon"], ids=lambda id: id[:4])
def test_a_cursor_that_no_event_had_is_refused(site, last_id):
    id, host, _guest = site.match()
    for path in (f"/matches/{id}/events", "/me/events"):
        response = call(host, "GET", path, headers={"Last-Event-ID": last_id})
        assert problem(response) == (400, "INVALID_INPUT", "Last-Event-ID")


def test_a_misspelt_parameter_is_refused(site):
    id, host, _guest = site.match()
    response = call(host, "GET", f"/matches/{id}/events", aftermove=0)
    assert problem(response) == (400, "INVALID_INPUT", "aftermove")


def test_a_quiet_stream_is_kept_alive(site, monkeypatch):
    monkeypatch.setattr("api.rest.server_events.KEEP_ALIVE_SECONDS", 0.01)
    id, host, _guest = site.match()
    with listen(host, f"/matches/{id}/events") as events:
        next(events)
        assert events.block() == events.block() == {"": "keep-alive"}
        host.play(id, FLEET)
        assert any("data" in block for block in iter(events.block, {}))


def test_a_revoked_token_ends_its_stream(site):
    guest = site.guest()
    with listen(guest, "/me/events") as events:
        next(events)
        delete(guest, "/sessions/current")
        last = events.block()
        assert (last["event"], json.loads(last["data"])["code"]) == ("refusal", "UNAUTHENTICATED")
        assert events.block() == {}


def test_a_server_that_stops_ends_its_streams_with_no_refusal(site, monkeypatch):
    with listen(site.guest(), "/me/events") as events:
        next(events)
        monkeypatch.setattr(hub, "_closed", False)  # so that the hub is open again afterwards
        waiter = eventually(lambda: next(iter(next(iter(hub.inboxes.values()))))._waiter)
        waiter.get_loop().call_soon_threadsafe(hub.close)
        assert events.block() == {}


def test_streams_are_counted_and_leave_nothing_behind(site, rate_limits, monkeypatch):
    monkeypatch.setitem(vars(sessions.SOCKETS_PER_PLAYER), "limit", 1)
    guest = site.guest()
    for _ in range(2):
        with listen(guest, "/me/events"):
            second = call(guest, "GET", "/me/events")
            assert problem(second) == (429, "RATE_LIMITED", "SOCKETS_PER_PLAYER")
        eventually(lambda: not hub.inboxes)


def test_every_stream_takes_its_last_id_as_a_parameter_too(site):
    id, host, guest = site.match()
    cup = post(host, "/tournaments", name="Cup", game="KOD")["id"]
    host.play(id, FLEET), guest.play(id, FLEET), host.play(id, "B7")
    for header, parameter, first in ((None, "1", 2), ("2", "1", 3), (None, "", 1)):
        with listen(
            host, f"/matches/{id}/events", header, afterMove=0, lastEventId=parameter
        ) as events:
            assert next(events)["moves"][0]["number"] == first
    with listen(host, "/me/events") as events:
        next(events)
    host.act("resign", id), post(host, f"/tournaments/{cup}/cancel")
    with listen(host, "/me/events", lastEventId=events.last_id) as events:
        assert next(events)["match"]["status"] == "FINISHED"
    with listen(host, "/me/lobby/events", lastEventId="7") as events:
        assert next(events)["caughtUp"]
    for path in (f"/matches/{id}/events", f"/tournaments/{cup}/events"):
        assert call(host, "GET", path, lastEventId="3-final").status_code == 204
    refused = call(host, "GET", "/me/events", lastEventId="soon")
    assert problem(refused) == (400, "INVALID_INPUT", "lastEventId")
