"""A match whose stored state cannot be loaded is set aside, and everything else goes on."""

import pytest

from games.models import Match
from games.services import sweep
from tests.support.background import run_tasks, take_tasks
from tests.support.matches import shooting

LIST = "{ matches { nodes { id view { __typename } } } }"


@pytest.fixture
def damage():
    """`damage(id)` gives a function that mends it."""

    def damage(id):
        match = Match.objects.filter(pk=id)
        state = match.get().state
        match.update(state={"format": 99})
        return lambda: match.update(state=state)

    return damage


def test_lists_and_the_export_go_on_and_it_is_logged_once(site, damage, caplog):
    (broken, host, _guest), (sound, *_players) = shooting(site), shooting(site)
    damage(broken)
    for _time in range(2):
        assert [node["id"] for node in host.query(LIST)["matches"]["nodes"]] == [sound]
        assert [n["id"] for n in site.http.get("/api/v1/matches").json()["nodes"]] == [sound]
        assert [match["id"] for match in host.query("{ myData }")["myData"]["matches"]] == [broken]
        assert next(host.follow_mine())["caughtUp"]
    assert caplog.text.count("A match has been set aside") == 1
    caplog.clear()


def test_every_interface_says_why_it_cannot_be_read_or_played(site, damage, caplog):
    id, host, _guest = shooting(site)
    damage(id)
    refusals = [
        host.play(id, "A1")["error"],
        host.post(f'{{ match(id: "{id}") {{ id }} }}')["errors"][0]["extensions"],
        host.request("GET", f"/api/v1/matches/{id}").json(),
        host.follow(id).error(),
    ]
    assert {(each["code"], each["rule"]) for each in refusals} == {("WRONG_STATE", "SET_ASIDE")}
    caplog.clear()


def test_a_whole_batch_of_them_stops_no_other_clock(site, clock, damage, monkeypatch, caplog):
    monkeypatch.setattr(sweep, "BATCH", 2)
    ids = [shooting(site, clock={"perMoveSeconds": 10})[0] for _match in range(3)]
    damage(ids[0]), damage(ids[1])
    clock.advance(11)
    for _sweep in range(3):
        sweep.sweep()
    assert Match.objects.get(pk=ids[2]).end_reason == "TIMEOUT"
    assert caplog.text.count("A match has been set aside") == 2
    caplog.clear()


def test_its_bot_is_not_asked_again(site, clock, damage, caplog):
    damage(site.guest().create("KOD", bots=["EASY"], firstSeat=1)["match"]["id"])
    run_tasks()
    clock.advance(60)
    sweep.sweep()
    assert take_tasks() == []
    caplog.clear()


def test_staff_see_it_and_take_it_back_with_no_time_lost(site, clock, admin, damage, caplog):
    id, host, _guest = shooting(site, clock={"perMoveSeconds": 10})
    mend, page = damage(id), f"/admin/games/match/{id}"
    host.query(LIST)
    assert "has set aside: 1" in admin.get("/admin/games/match/").text
    assert id in admin.get("/admin/games/match/", params={"set_aside": "yes"}).text
    assert f"{page}/retry/" in admin.get(f"{page}/change/").text
    clock.advance(1000)
    mend()
    admin.submit(f"{page}/change/", to=f"{page}/retry/")
    assert host.play(id, "A1")["error"] is None
    assert "has set aside" not in admin.get("/admin/games/match/").text
    caplog.clear()


def test_staff_can_abort_one_that_stays_unreadable(site, admin, damage, caplog):
    id, host, _guest = shooting(site)
    damage(id)
    host.query(LIST)
    admin.submit(f"/admin/games/match/{id}/end/", way="abort", reason="damaged")
    assert Match.objects.get(pk=id).status == "ABORTED"
    caplog.clear()
