from datetime import timedelta

import pytest
from django.contrib.auth.models import Group
from django.utils import timezone

from moderation.models import Action
from players.models import Player
from tests.api.rest.calls import get, patch, post
from tests.games.friends.calls import change
from tests.notifications.calls import choose
from tests.players.calls import Browser
from tests.support.apps import App, with_device
from tests.support.client import FLEET
from tests.support.moderation import export, lift, suspend, suspension_of
from tournaments.models import Tournament

DAY = 86_400


@pytest.fixture
def app(site):
    return App(site)


def test_a_suspended_player_is_told_why_wherever_they_try_to_play(site, app):
    rude, ala = app.player("Rude"), site.account("Ala")
    slow = post(rude, "/matches", game="FLOTYLLA", clock={"perMoveSeconds": 3 * DAY})["id"]
    ala.join(slow)
    waiting = ala.create()["match"]["id"]
    cup = post(ala, "/tournaments", name="Cup", game="KOD")["id"]
    until = suspend(app.server(), rude, "Spam", hours=1)["suspension"]["until"]
    assert suspension_of(rude) == {"until": until, "reason": "Spam", "isByStaff": False}

    asked = rude.socket().subscribe(
        "mutation { createMatch(input: {game: KOD}) { error { rule } } }"
    )
    assert "SUSPENDED" in str(next(asked))
    for payload in (rude.create(), rude.join(waiting), rude.play(slow, FLEET)):
        assert payload["error"]["rule"] == "SUSPENDED"
        assert until[:10] in payload["error"]["message"]
        assert "Spam" in payload["error"]["message"]
    for method, path, body in (
        ("POST", f"/matches/{slow}/moves", {"notation": FLEET}),
        ("POST", "/seeks", {"game": "KOD"}),
        ("POST", "/challenges", {"game": "KOD", "opponentId": ala.id}),
        ("POST", f"/tournaments/{cup}/join", {}),
        ("POST", "/tournaments", {"game": "KOD", "name": "Mine"}),
        ("PUT", "/me/name", {"name": "Other"}),
    ):
        answer = rude.request(method, f"/api/v1{path}", json=body)
        assert (answer.status_code, "SUSPENDED" in answer.text) == (403, True), path
    challenge = ala.request(
        "POST", "/api/v1/challenges", json={"game": "KOD", "opponentId": rude.id}
    )
    assert not challenge.is_success

    again = site.signed_in(with_device(site.client(), rude.key, app=app))
    assert again.create()["error"]["rule"] == "SUSPENDED"
    assert export(again)["moderation"][0]["reason"] == "Spam"
    assert again.call("deleteAccount", "done")["done"]
    assert not Action.objects.exists()


def test_a_suspended_player_still_chooses_what_they_hear_and_show(site, app):
    rude = app.player()
    suspend(app.server(), rude)
    assert post(rude, "/me/notifications/read") == {"unreadCount": 0}
    assert patch(rude, "/me/presence-settings", hidesOnline=True)["hidesOnline"]
    assert choose(rude, "YOUR_TURN", push=False)["push"] is False
    assert change(rude, "request", app.player()) == "SUSPENDED"


def test_nobody_is_left_waiting_for_a_suspended_player(site, app):
    rude, ala = app.player(), site.account("Ala")
    quick, slow = (
        post(rude, "/matches", game="FLOTYLLA", clock={"perMoveSeconds": seconds})["id"]
        for seconds in (600, 3 * DAY)
    )
    for match in (quick, slow):
        ala.join(match), ala.play(match, FLEET), rude.play(match, FLEET)
        for shooter in (ala, rude, ala):
            shooter.play(match, "A1")
    empty = rude.create()["match"]["id"]
    seek = post(rude, "/seeks", game="KOD")["id"]
    challenge = post(ala, "/challenges", game="KOD", opponentId=rude.id)["id"]
    suspend(app.server(), rude, days=1)

    statuses = [ala.match(id)["status"] for id in (quick, slow, empty)]
    assert statuses == ["FINISHED", "ACTIVE", "ABORTED"]
    assert get(rude, f"/seeks/{seek}")["status"] == "CANCELLED"
    assert get(ala, f"/challenges/{challenge}")["status"] == "DECLINED"


def test_a_suspension_ends_when_it_runs_out_or_the_app_lifts_it(site, app):
    rude, server = app.player(), app.server()
    suspend(server, rude)
    assert [lift(server, rude)["done"] for _twice in range(2)] == [True, True]
    assert rude.create()["error"] is None

    until = (timezone.now() + timedelta(days=1)).isoformat()
    path = f"/api/v1/app/players/{rude.id}/suspension"
    assert server.request("PUT", path, json={"until": until, "reason": "Spam"}).is_success
    assert rude.create()["error"]
    Player.objects.filter(pk=rude.id).update(suspended_until=timezone.now())
    assert (suspension_of(rude), rude.create()["error"]) == (None, None)


def test_an_app_suspends_only_its_own_players_and_for_a_sound_time(site, app):
    mine, server = app.player(), app.server()
    for payload, code, field in (
        (suspend(server, site.guest()), "NOT_FOUND", "playerId"),
        (suspend(App(site).server(), mine), "NOT_FOUND", "playerId"),
        (suspend(app.owner, mine), "FORBIDDEN", None),
        (suspend(server, mine, days=-1), "INVALID_INPUT", "until"),
        (suspend(server, mine, until="9999-12-31T23:59:59-12:00"), "INVALID_INPUT", "until"),
        (suspend(server, mine, " "), "INVALID_INPUT", "reason"),
    ):
        assert (payload["error"]["code"], payload["error"]["field"]) == (code, field)
    assert not Action.objects.exists()


def test_a_suspended_organiser_changes_nothing_in_the_admin_either(site):
    olga = site.account("Olga")
    cup = post(olga, "/tournaments", name="Cup", game="KOD")["id"]
    Player.objects.get(pk=olga.id).groups.add(Group.objects.get(name="Organisers"))
    Player.objects.filter(pk=olga.id).update(suspended_until=timezone.now() + timedelta(days=1))
    browser = Browser(site).sign_in("Olga")
    browser.submit(f"/admin/tournaments/tournament/{cup}/settings/", name="Mine")
    assert "You are suspended" in browser.get("/admin/").text
    assert Tournament.objects.get().name == "Cup"
