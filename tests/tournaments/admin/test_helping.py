"""A helper runs one tournament, and gains nothing else by it."""

import pytest
from django.contrib.auth.models import Group
from django.test import Client

from players.models import Player
from tests.api.rest.calls import get, post
from tests.players.calls import do
from tests.support.client import PASSWORD
from tests.tournaments.admin.conftest import ROOT
from tests.tournaments.event import Event
from tests.tournaments.test_following import follow


def helper_change(event, mutation, helper, by=None):
    """The code of its error, or None."""
    types, arguments = "tournamentId: ID!, playerId: ID!", {"playerId": helper.id}
    answer = (by or event.organiser).call(mutation, "", types, tournamentId=event.id, **arguments)
    return answer["error"] and answer["error"]["code"]


def signed_in(name):
    browser = Client()
    browser.post("/admin/login/", {"username": name, "password": PASSWORD})
    return browser


@pytest.fixture
def hela(site):
    return site.account("Hela")


def test_a_helper_runs_the_evening_until_removed(over_the_board, hela):
    event = over_the_board("ABC", start=False, isPrivate=True)
    assert event.read("name", by=hela) is None
    assert [helper_change(event, "addHelper", hela) for _ in range(2)] == [None, None]
    assert event.read("canOrganise helpers { name }", by=hela) == {
        "canOrganise": True,
        "helpers": [{"name": "Hela"}],
    }
    assert [each["id"] for each in get(hela, "/me/tournaments")["nodes"]] == [event.id]
    helped = Event(hela, event.id)
    helped.do("addNamedEntrant", name="D")
    helped.do("startTournament")
    helped.score("A 17-5 B")
    helped.withdraw("C")
    game = event.pairing("A", "D")["id"]

    assert helper_change(event, "removeHelper", hela) is None
    assert helped.attempt("recordResult", pairingId=game, points=[17, 0])["code"] == "NOT_FOUND"
    assert get(hela, "/me/tournaments")["nodes"] == []


def test_a_helper_does_not_own_it_but_can_step_down(site, over_the_board, hela):
    event, other = over_the_board("AB", start=False), site.guest()
    path = f"/api/v1/tournaments/{event.id}"
    for helper in (hela, other):
        added = event.organiser.request("PUT", f"{path}/helpers/{helper.id}").json()
    assert [each["id"] for each in added["helpers"]] == [hela.id, other.id]
    assert event.read("helpers { id }", by=site.guest()) == {"helpers": None}
    refused = [
        hela.request("PATCH", path, json={"name": "Mine"}),
        hela.request("PUT", path, json={"name": "Mine", "game": "KOD", "overTheBoard": True}),
        hela.request("POST", f"{path}/cancel", json={}),
        hela.request("DELETE", path),
        hela.request("PUT", f"{path}/helpers/{site.guest().id}"),
        hela.request("DELETE", f"{path}/helpers/{other.id}"),
    ]
    assert {answer.status_code for answer in refused} == {403}
    assert hela.request("DELETE", f"{path}/helpers/{hela.id}").json()["canOrganise"] is False


def test_a_stream_follows_who_helps(over_the_board, hela):
    event = over_the_board("AB", start=False)
    stream = follow(event, hela, "canOrganise helpers { name }")
    assert next(stream) == {"canOrganise": False, "helpers": None}
    helper_change(event, "addHelper", hela)
    assert next(stream) == {"canOrganise": True, "helpers": [{"name": "Hela"}]}
    helper_change(event, "removeHelper", hela)
    assert next(stream) == {"canOrganise": False, "helpers": None}


def test_a_list_takes_no_query_for_each_tournament(over_the_board, hela, count_queries):
    counts = []
    for _ in range(3):
        helper_change(over_the_board("", start=False), "addHelper", hela)
        with count_queries() as queries:
            hela.query("{ myTournaments { nodes { canOrganise helpers { name } } } }")
        counts.append(len(queries))
    assert counts[2] <= counts[0]


def test_a_block_ends_helping_and_prevents_it(over_the_board, hela):
    event = over_the_board("", start=False)
    helper_change(event, "addHelper", hela)
    hela.call("blockPlayer", "", "playerId: ID!", playerId=event.organiser.id)
    assert event.read("helpers { id }") == {"helpers": []}
    assert helper_change(event, "addHelper", hela) == "FORBIDDEN"


def test_only_their_own_choice_to_join_makes_a_helpers_games_unrated(site, online, hela):
    event, entrants = online("", start=False), [site.account(name) for name in ("Ala", "Bob", "Cy")]
    helper_change(event, "addHelper", hela)
    for each in (hela, *entrants):
        event.do("joinTournament", by=each)
    assert helper_change(event, "addHelper", entrants[0]) == "WRONG_STATE"
    assert helper_change(event, "addHelper", event.organiser) == "INVALID_INPUT"
    event.do("startTournament")
    games = event.read("nextGames { first { name } match { isRated } }")["nextGames"]
    rated = {game["first"]["name"]: game["match"]["isRated"] for game in games}
    assert rated == {"Hela": False, "Ala": True}


def test_helping_is_exported_and_goes_with_the_account(site, over_the_board):
    event, helper = over_the_board("AB"), site.guest()
    helper_change(event, "addHelper", helper)
    assert get(helper, "/me/data")["tournamentsHelped"][0]["id"] == event.id
    do(helper, "deleteAccount")
    assert event.read("status helpers { id }") == {"status": "RUNNING", "helpers": []}


def test_the_admin_shows_a_helper_one_tournament_and_nothing_else(over_the_board, desk, hela):
    event, other = over_the_board("AB", name="Helped cup"), over_the_board("AB", name="Other cup")
    own = post(hela, "/tournaments", name="Own cup", game="KOD")["id"]
    organiser = desk(event)
    assert signed_in("Hela").get("/admin/").status_code == 302
    assert "There is no such player." in organiser.post("helpers/", name="Nobody").text
    assert "Hela" in organiser.post("helpers/", name="hela").text

    browser = signed_in("Hela")
    for page in ("/admin/", ROOT):
        text = browser.get(page).text
        assert "Helped cup" in text
        assert not any(word in text for word in ("Other cup", "Own cup", f"{ROOT}add/"))
    for page in ("change/", "rounds/1/", "print/slips/", "history/", "helpers/"):
        assert browser.get(organiser.url + page).status_code == 200
    for page in ("settings/", "cancel/", "delete/"):
        assert organiser.url + page not in browser.get(f"{organiser.url}change/").text
        assert "Ask the organiser" in browser.post(organiser.url + page, follow=True).text
    assert browser.get(f"{ROOT}add/").status_code == 403
    assert {browser.get(f"{ROOT}{id}/change/").status_code for id in (other.id, own)} == {404}

    assert browser.post(f"{organiser.url}helpers/", {"remove": hela.id})["Location"] == "/"
    assert browser.get(f"{organiser.url}change/").status_code == 302
    assert "Helper removed" in organiser.get("history/").text


def test_helping_gives_former_staff_none_of_their_old_rights(over_the_board, hela):
    player = Player.objects.get(pk=hela.id)
    player.groups.add(Group.objects.get(name="Organisers"))
    Player.objects.filter(pk=hela.id).update(is_staff=False, is_superuser=True)
    other = over_the_board("AB")
    helper_change(over_the_board("AB"), "addHelper", hela)
    browser = signed_in("Hela")
    assert "/admin/players/" not in browser.get("/admin/").text
    closed = ("players/player/", "games/deck/add/", "games/", "search/?s=a", "password_change/")
    assert {browser.get(f"/admin/{page}").status_code for page in closed} == {302}
    assert browser.get(f"{ROOT}add/").status_code == 403
    assert browser.get(f"{ROOT}{other.id}/change/").status_code == 404
