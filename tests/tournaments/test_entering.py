"""Creating a tournament and filling its field."""

from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from players.models import Player
from tests.support.background import run_tasks
from tests.support.database import at_once
from tests.tournaments.event import Event, mutate
from tournaments.services import entries, organising
from tournaments.tasks import sweep_tournaments


def seeds(event):
    return [(e["seed"], e["name"]) for e in event.read("entrants { seed name }")["entrants"]]


def in_seconds(seconds):
    return (timezone.now() + timedelta(seconds=seconds)).isoformat()


def test_each_game_has_its_own_default_of_cycles(site):
    guest = site.guest()
    assert Event.create(guest).read("cycles") == {"cycles": 1}
    assert Event.create(guest, game="KOD").read("cycles") == {"cycles": 2}


@pytest.mark.parametrize(
    "wrong",
    [
        {"name": " "},
        {"name": "a\0b"},
        {"cycles": 0},
        {"cycles": 5},
        {"playoffPlaces": 0},
        {"maxEntrants": 1},
        {"maxEntrants": 129},
        {"startsAt": "2001-01-01T10:00:00Z"},
        {"startsAt": "9999-12-31T23:59:59-12:00"},
        {"startsAt": "2101-01-01T10:00:00"},
        {"kod": {}},
        {"clock": {"perMoveSeconds": 0}},
    ],
    ids=str,
)
def test_a_wrong_setup_is_refused_by_the_name_of_its_field(site, wrong):
    input = {"name": "Cup", "game": "FLOTYLLA", **wrong}
    error = mutate(site.guest(), "createTournament", input=input)["error"]
    assert (error["code"], [error["field"]]) == ("INVALID_INPUT", list(wrong))


def test_a_retry_with_its_key_creates_and_adds_nothing_more(site):
    guest, input = site.guest(), {"name": "Cup", "game": "KOD"}
    first, again = (mutate(guest, "createTournament", input=input, key="k") for _ in range(2))
    event = Event(guest, first["tournament"]["id"])
    for _ in range(2):
        event.do("addBotEntrant", level="HARD", key="bot")
    assert (again, seeds(event)) == (first, [(1, "Hard bot")])
    assert event.attempt("addBotEntrant", level="EASY", key="bot")["code"] == "KEY_REUSED"


def test_entrants_are_seeded_as_they_enter_and_close_up_when_one_leaves(online):
    event = online("AB", bots=2, start=False)
    event.do("joinTournament", by=event.people["B"])
    event.do("leaveTournament", by=event.people["A"])
    event.withdraw("Easy bot")
    event.do("addBotEntrant", level="EASY")
    assert seeds(event) == [(1, "B"), (2, "Easy bot 2"), (3, "Easy bot")]


def test_shuffling_keeps_the_field_and_changes_its_order(over_the_board):
    event = over_the_board("ABCDEFGHIJKLMN", start=False)
    before = seeds(event)
    event.do("shuffleSeeds")
    numbers, names = zip(*seeds(event), strict=True)
    assert seeds(event) != before
    assert list(zip(numbers, sorted(names), strict=True)) == before


def test_of_many_who_race_for_the_last_place_one_gets_it(site, online):
    event = online("A", start=False, maxEntrants=2)
    joins = [partial(event.attempt, "joinTournament", site.guest()) for _ in range(5)]
    codes = sorted(error["code"] if error else "" for error in at_once(*joins))
    assert codes == ["", *["MATCH_FULL"] * 4]


def test_a_name_is_taken_whatever_its_case_and_can_be_put_right_later(over_the_board):
    event = over_the_board(["Łucja", "Jna"], start=False)
    assert event.attempt("addNamedEntrant", name=" łUCJA")["code"] == "NAME_TAKEN"
    event.do("startTournament")
    id = event.entrant_id("Jna")
    assert event.attempt("renameEntrant", entrantId=id, name="Łucja")["code"] == "NAME_TAKEN"
    event.do("renameEntrant", entrantId=id, name="Jan")
    assert seeds(event) == [(1, "Łucja"), (2, "Jan")]


def test_names_play_over_the_board_and_players_online(site, online, over_the_board):
    board, web = over_the_board("", start=False), online("", start=False)
    assert board.attempt("joinTournament", by=site.guest())["code"] == "WRONG_STATE"
    assert board.attempt("addBotEntrant", level="EASY")["code"] == "WRONG_STATE"
    assert web.attempt("addNamedEntrant", name="A")["code"] == "WRONG_STATE"


def test_it_takes_two_to_start_and_entry_closes_at_the_start(site, online):
    event = online("A", start=False)
    assert event.attempt("startTournament")["code"] == "WRONG_STATE"
    event.do("addBotEntrant", level="EASY")
    event.do("startTournament")
    assert event.attempt("joinTournament", by=site.guest())["code"] == "WRONG_STATE"
    assert event.attempt("startTournament")["code"] == "WRONG_STATE"


def test_the_setup_can_change_before_the_start_if_the_field_still_fits(over_the_board):
    event = over_the_board("ABC", start=False)
    input = {"name": "New", "game": "KOD", "overTheBoard": True}
    for wrong in ({"maxEntrants": 2}, {"overTheBoard": False}):
        assert [event.attempt("updateTournament", input=input | wrong)["field"]] == list(wrong)
    event.do("updateTournament", input=input)
    event.do("startTournament")
    assert event.read("name game roundCount") == {"name": "New", "game": "KOD", "roundCount": 6}
    assert event.attempt("updateTournament", input=input)["code"] == "WRONG_STATE"


def test_a_scheduled_start_comes_on_time_and_cancels_if_too_few_have_come(online, clock):
    full, empty = (online(names, start=False, startsAt=in_seconds(60)) for names in ("AB", "A"))
    for seconds, statuses in ((59, ["REGISTRATION"] * 2), (2, ["RUNNING", "CANCELLED"])):
        clock.advance(seconds)
        sweep_tournaments()
        run_tasks()
        assert [full.status, empty.status] == statuses


def test_an_account_that_an_engine_plays_enters_like_anyone(site, online):
    event, engine = online("A", start=False), site.account("Engine")
    Player.objects.filter(pk=engine.id).update(is_bot=True)
    event.do("joinTournament", by=engine)
    event.do("startTournament")
    assert event.read("myNextGame { match { mySeat } }", by=engine)["myNextGame"] == {
        "match": {"mySeat": 1}
    }


def test_quotas_count_only_unfinished_tournaments(online, rate_limits, monkeypatch):
    monkeypatch.setitem(vars(organising.UNFINISHED_TOURNAMENTS), "limit", 2)
    monkeypatch.setitem(vars(entries.BOT_ENTRANTS), "limit", 2)
    first = online("", bots=2, start=False)
    second = Event.create(first.organiser)
    third = mutate(first.organiser, "createTournament", input={"name": "3", "game": "KOD"})
    assert third["error"]["rule"] == "UNFINISHED_TOURNAMENTS"
    assert second.attempt("addBotEntrant", level="EASY")["rule"] == "BOT_ENTRANTS"
    first.do("cancelTournament")
    Event.create(first.organiser).do("addBotEntrant", level="EASY")
