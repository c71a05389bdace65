"""What an organiser learns of what staff, and other people, have done."""

import re

import pytest
from django.test import Client
from django.utils.html import strip_tags

from players.models import Player
from players.signals import player_switched_off
from tests.players.calls import do
from tests.support.background import run_tasks
from tests.tournaments.admin.conftest import ROOT


@pytest.fixture
def staff(db):
    browser = Client()
    browser.force_login(Player.objects.create_superuser("Basia"))
    return browser


def log_of(organiser):
    """Each row's text without its time, newest first."""
    rows = re.findall("</time>(.*?)</tr>", organiser.get("history/").text, re.DOTALL)
    return [" ".join(strip_tags(row.replace("<small>", " ")).split()) for row in rows]


def test_a_match_that_staff_abort_is_played_again_and_both_endings_are_logged(online, desk, staff):
    event, matches = online("AB"), set()
    for way in ("abort", "1"):
        matches.add(match_id := event.pairings("PLAYING")[0]["matchId"])
        staff.post(f"/admin/games/match/{match_id}/end/", {"way": way, "reason": "Stuck"})
        run_tasks()
    assert (len(matches), event.winner) == (2, "A")
    game = "Round 1: A (guest) – B (guest)"
    assert log_of(desk(event))[1:3] == [
        f"Basia Match ended by staff with a forfeit {game} 17–0, forfeit Stuck",
        f"Basia Match aborted by staff, to be played again {game} Stuck",
    ]


def test_the_organiser_is_told_of_an_entrant_who_is_switched_off(online, desk):
    event = online("ABC", start=False)
    organiser, warning = desk(event), "switched off the account of A (guest)"
    Player.objects.filter(name="A").update(is_active=False)
    player_switched_off.send(Player, player=Player.objects.get(name="A"))
    assert "account switched off by staff A (guest)" in log_of(organiser)[0]
    assert "are switched off: A (guest)." in organiser.get("start/").text
    entrants = event.read("entrants { isSwitchedOff }")["entrants"]
    assert [entrant["isSwitchedOff"] for entrant in entrants] == [True, False, False]
    event.do("startTournament")
    assert all(warning in organiser.get(page).text for page in ("/admin/", "change/"))
    event.withdraw("A")
    assert not any(warning in organiser.get(page).text for page in ("/admin/", "change/"))


def test_a_deletion_is_logged_as_the_servers_doing(online, desk):
    event = online("ABCD")
    for name in "AB":
        do(event.people[name], "deleteAccount")
    newest = log_of(desk(event))[0]
    assert newest.startswith("Stolik Entrant withdrawn Deleted player (2) ")
    assert newest.endswith("The account was deleted.")


def test_right_to_left_names_are_isolated_wherever_they_stand(over_the_board, desk):
    event = over_the_board(["שרה", "علي", "דוד"], name="גביע")
    event.score("שרה 17-5 علي")
    organiser, game = desk(event), event.pairing("שרה", "علي")["id"]
    leaving = f"entrants/{event.entrant_id('שרה')}/withdraw/"
    papers = (f"print/{paper}/" for paper in ("pairings", "slips", "table", "crosstable"))
    for page in ("change/", "history/", "rounds/1/", f"games/{game}/", leaving, *papers):
        body = organiser.get(page).text.partition("<body")[2]
        unisolated = re.sub("<bdi>.*?</bdi>|\u2068.*?\u2069", "", body)
        assert not re.findall(".{0,30}[\u0590-\u06ff]", unisolated), page


def test_the_list_names_organisers_and_is_searched_whatever_the_accents(over_the_board, staff):
    over_the_board("", start=False, name="Łódź Open")
    over_the_board("", start=False, name="Kraków Cup")
    for term in ("łódź", "lodz open"):
        page = staff.get(ROOT, {"q": term}).text
        assert ("Łódź Open" in page, "Kraków" in page) == (True, False)
        assert "Organiser (guest)" in page
