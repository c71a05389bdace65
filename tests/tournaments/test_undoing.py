"""Ways back: reopening entries, reinstating, undoing a correction, and the resting place."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Match
from players.models import Player
from tests.api.rest.calls import post
from tests.support.background import run_tasks
from tournaments.models import Pairing
from tournaments.tasks import sweep_tournaments

STATE = """
    status winner { name } entrants { withdrawal } standings { rank points explanation }
    playoffs { stage isVoid } rounds { resting { name } pairings { id status points } }
"""
CIRCLE = ("A 17-5 B", "B 17-5 C", "C 17-5 A")


@pytest.mark.parametrize("settings", [{}, {"format": "SWISS"}, {"format": "KNOCKOUT"}], ids=str)
def test_entries_reopen_until_a_game_has_a_result(over_the_board, settings):
    event = over_the_board("ABCD", start=False, **settings)
    before = event.read(f"{STATE} swissRounds startedAt")
    event.do("startTournament")
    for _twice in range(2):
        post(event.organiser, f"/tournaments/{event.id}/reopen")
    assert event.read(f"{STATE} swissRounds startedAt") == before
    event.do("addNamedEntrant", name="E")
    event.do("startTournament")
    event.do("recordResult", pairingId=event.pairings()[0]["id"], forfeit="FIRST")
    assert event.attempt("reopenEntries")["code"] == "WRONG_STATE"


def test_online_reopening_calls_the_matches_off_unless_one_has_a_move(online, clock):
    soon = (timezone.now() + timedelta(minutes=1)).isoformat()
    event = online("ABCD", start=False, startsAt=soon, format="SWISS", swissRounds=9)
    clock.advance(120)
    sweep_tournaments()
    run_tasks()
    assert event.read("swissRounds") == {"swissRounds": 2}
    first = event.pairing("A", "C")["matchId"]
    event.do("reopenEntries")
    assert event.people["A"].match(first)["status"] == "ABORTED"
    assert event.read("status startsAt") == {"status": "REGISTRATION", "startsAt": None}
    event.do("startTournament")
    event.people["C"].play(event.pairing("A", "C")["matchId"], "fleet random")
    assert event.attempt("reopenEntries")["code"] == "WRONG_STATE"


def test_two_leaders_who_go_home_together_are_treated_alike(over_the_board):
    event = over_the_board("ABCD")
    event.score("A 17-0 C", "A 17-0 D", "B 17-0 C", "B 17-0 D", "C 17-0 D")
    before, ids = event.read(STATE), [event.entrant_id(name) for name in "BA"]
    post(event.organiser, "/entrants/withdraw", entrantIds=ids)
    assert (event.pairing("A", "B")["forfeit"], event.winner) == ("BOTH", "C")
    post(event.organiser, f"/entrants/{ids[0]}/reinstate")
    assert (event.pairing("A", "B")["forfeit"], event.winner) == ("FIRST", "B")
    assert event.reinstate("A") is None
    assert event.read(STATE) == before


def test_several_are_withdrawn_only_by_the_organiser_and_all_or_none(online, over_the_board):
    event, elsewhere = online("ABCD"), over_the_board("XY").entrant_id("X")
    a, b = map(event.entrant_id, "AB")
    assert event.attempt("withdrawEntrants", entrantIds=[a, elsewhere])["code"] == "NOT_FOUND"
    assert event.attempt("withdrawEntrants", entrantIds=[])["code"] == "INVALID_INPUT"
    own = event.attempt("withdrawEntrants", by=event.people["A"], entrantIds=[a, b])
    assert (own["code"], event.tables("PLAYING")) == ("FORBIDDEN", ["AD", "BC"])
    event.withdraw_together("AD")
    assert event.pairing("A", "D")["forfeit"] == "BOTH"
    assert (
        event.attempt("reinstateEntrant", by=event.people["A"], entrantId=a)["code"] == "FORBIDDEN"
    )


def test_reinstating_brings_void_games_back_even_if_everyone_had_left(over_the_board):
    event = over_the_board("ABCD")
    event.score("A 17-5 D")
    before = event.read(STATE)
    event.withdraw_together("ABCD")
    assert event.status == "CANCELLED"
    assert [event.reinstate(name) for name in "DBACC"] == [None] * 5
    assert event.read(STATE) == before
    event.withdraw("A")
    event.do("cancelTournament")
    assert event.reinstate("A")["code"] == "WRONG_STATE"


def test_a_match_that_a_withdrawal_ended_is_played_again(online):
    event = online("ABCD", format="SWISS")
    resigned = event.pairing("A", "C")["matchId"]
    event.resign("D")
    event.withdraw("A")
    assert event.read("roundCount") == {"roundCount": 2}
    assert event.reinstate("A") is None
    assert (event.read("roundCount"), event.tables("PLAYING")) == ({"roundCount": 1}, ["AC"])
    assert event.pairing("A", "C")["matchId"] != resigned


def test_a_swiss_round_that_has_begun_without_a_leaver_stands(over_the_board):
    event = over_the_board("ABCDEF", format="SWISS")
    event.withdraw("A")
    event.play_round()
    event.do("recordResult", pairingId=event.pairings("PENDING")[0]["id"], points=[17, 0])
    assert event.reinstate("A") is None
    assert (event.tables("FORFEITED"), len(event.tables())) == (["AD"], 1)
    event.play_round()
    assert "A" in "".join(event.tables())


def test_reinstating_removes_a_playoff_that_has_not_begun_but_not_one_that_has(over_the_board):
    event = over_the_board("ABCD")
    event.score(*CIRCLE)
    before = event.read(STATE)
    event.withdraw("D")
    assert (event.reinstate("D"), event.read(STATE)) == (None, before)
    event.withdraw("D")
    event.score("A 17-0 B")
    assert (event.reinstate("D")["code"], event.status) == ("WRONG_STATE", "PLAYOFFS")


def test_undoing_a_correction_brings_its_playoff_back_with_the_results(over_the_board):
    event = over_the_board("ABC")
    event.score(*CIRCLE, "A 17-0 B")
    before, id = event.read(STATE), event.pairing("A", "C")["id"]
    assert event.attempt("undoCorrection", pairingId=id)["code"] == "WRONG_STATE"
    event.score("C 17-4 A", reason="Miscounted")
    assert event.attempt("undoCorrection", pairingId=id, version=1)["code"] == "STALE"
    post(event.organiser, f"/pairings/{id}/undo")
    assert event.read(STATE) == before
    assert event.attempt("undoCorrection", pairingId=id)["code"] == "WRONG_STATE"


@pytest.mark.parametrize("cycles", [1, 2])
def test_one_latecomer_takes_the_resting_place_as_if_there_from_the_start(over_the_board, cycles):
    event, whole = (over_the_board(names, cycles=cycles) for names in ("ABCDE", "ABCDEF"))
    event.score("B 17-0 E")
    event.do("addNamedEntrant", name="F")
    mine, theirs = (sorted((p["round"], p["table"]) for p in e.pairings()) for e in (event, whole))
    assert mine == theirs
    assert event.attempt("addNamedEntrant", name="G")["code"] == "WRONG_STATE"


def test_a_latecomer_changes_nothing_for_one_who_has_left(over_the_board):
    event = over_the_board("ABCDE")
    event.score("A 17-0 B", "A 17-0 C")
    event.withdraw("A")
    event.do("addNamedEntrant", name="F")
    assert (event.tables("VOID"), event.pairing("A", "F")["status"]) == ([], "FORFEITED")


def test_a_void_second_stage_does_not_decide_a_playoff_that_is_played_anew(over_the_board):
    event = over_the_board("ABC", game="KOD", cycles=1)
    event.score("A 1-1 B", "A 1-1 C", "B 1-1 C", "A 1-1 B", "A 2-0 C", "B 2-0 C", "A 2-0 B")
    event.score("A 2-0 C", "B 2-0 C", reason="Misheard", stage=0)
    event.score("B 2-0 A")
    id = event.pairings("PLAYED", stage=1)[0]["id"]
    event.do("recordResult", pairingId=id, points=[1, 1], reason="Misheard again")
    assert (event.status, event.tables()) == ("PLAYOFFS", ["AB"])


def test_my_next_game_is_the_one_in_play_though_an_earlier_one_has_come_back(online):
    event = online("ABCD")
    event.withdraw("A")
    event.resign("B")
    (table,) = event.tables("PLAYING")
    assert event.reinstate("A") is None
    for name in table:
        seen = event.read("myNextGame { status }", by=event.people[name])
        assert seen["myNextGame"] == {"status": "PLAYING"}


def test_a_table_of_four_with_no_move_starts_over_for_one_who_is_reinstated(online):
    event = online("ABCD", game="KOD", format="SWISS", tableSize=4)
    event.withdraw_together("BC")
    assert event.reinstate("B") is None
    assert Pairing.objects.get().match.position.still_in == (0, 1, 3)


def test_one_who_left_finals_that_are_taken_back_does_not_go_on_to_the_new_ones(over_the_board):
    event = over_the_board("ABCD", finalists=2)
    event.score("A 17-5 B", "A 17-5 C", "A 17-5 D", "B 17-5 C", "B 17-5 D")
    event.withdraw("D")
    event.withdraw("B")
    assert event.reinstate("D") is None
    event.score("C 17-5 D")
    assert event.tables() == ["AC"]


def test_reinstating_starts_no_match_against_a_deleted_account(online):
    event = online("AB")
    event.withdraw("A")
    Player.objects.filter(name="B").update(deleted_at=timezone.now(), is_active=False)
    assert (event.reinstate("A"), event.tables("PLAYING"), event.winner) == (None, [], "A")


def test_a_leaver_whose_match_cannot_be_read_forfeits_it(online, caplog):
    event = online("AB", format="KNOCKOUT")
    Match.objects.update(state={"nonsense": 1})
    event.withdraw("A")
    assert event.winner == "B"
    caplog.clear()


def test_clearing_no_result_does_not_swallow_those_of_matches_that_have_ended(online):
    event = online("ABCD")
    for name in "AB":
        event.resign(name, then=lambda: None)
    event.do("clearResult", pairingId=event.pairings("PENDING")[0]["id"], reason="Wrong tap")
    run_tasks()
    assert len(event.tables("PLAYING")) == 2
