"""A Swiss through the API: its rounds, those who come and go, and tables of three and four."""

import pytest

from tests.api.rest.calls import get, post
from tests.support.background import run_tasks, take_tasks
from tournaments.services import progress, rounds
from tournaments.tasks import sweep_tournaments


def resting(event):
    return [
        "".join(e["name"] for e in r["resting"])
        for r in event.read("rounds { resting { name } }")["rounds"]
    ]


def test_a_round_is_drawn_when_the_one_before_is_complete_and_a_rest_scores(over_the_board):
    event = over_the_board("ABCDE", format="SWISS")
    assert event.read("swissRounds playoffPlaces") == {"swissRounds": 3, "playoffPlaces": 1}
    assert (event.tables(), resting(event)) == (["AC", "DB"], ["E"])
    event.score("A 17-5 C")
    assert event.read("roundCount")["roundCount"] == 1
    event.score("B 17-9 D")
    assert (dict(event.column("points")), resting(event)[1]) == (
        {"A": 17, "B": 17, "C": 22, "D": 9, "E": 17},
        "C",
    )
    event.play_round()
    event.play_round()
    assert (event.status, event.winner) == ("FINISHED", "A")


def test_lower_ties_go_by_buchholz_and_are_then_shared(over_the_board):
    event = over_the_board("ABCD", format="SWISS")
    event.play_round((17, 0))
    event.play_round((17, 0))
    assert event.column("rank") == [("A", 1), ("B", 2), ("C", 2), ("D", 4)]
    assert event.standings["B"]["explanation"] == "Level on points and on Buchholz (34)."


def test_a_latecomer_joins_from_the_next_round_until_the_last_is_drawn(over_the_board):
    event = over_the_board("ABCD", format="SWISS")
    event.do("addNamedEntrant", name="E")
    event.do("addNamedEntrant", name="F")
    assert event.tables() == ["AC", "DB"]
    event.play_round()
    assert sorted("".join(event.tables())) == [*"ABCDEF"]
    assert event.attempt("addNamedEntrant", name="G")["code"] == "WRONG_STATE"


def test_players_join_late_only_while_the_organiser_lets_them(online, site):
    event, late = online("ABCD", format="SWISS"), site.guest("E")
    assert event.change(lateEntry=False) is None
    assert event.attempt("joinTournament", by=late)["code"] == "WRONG_STATE"
    assert event.change(lateEntry=True) is None
    event.do("joinTournament", by=late)
    event.do("leaveTournament", by=late)
    assert event.attempt("joinTournament", by=late)["code"] == "WRONG_STATE"


def test_an_excused_entrant_sits_one_round_out_for_no_points(over_the_board):
    event = over_the_board("ABCDE", format="SWISS")
    id = event.entrant_id("A")
    event.do("excuseEntrant", entrantId=id, round=1)
    assert (event.tables(), resting(event)) == (["BD", "EC"], [""])
    event.score("B 17-5 D")
    assert (
        event.attempt("excuseEntrant", entrantId=id, round=1, isExcused=False)["code"]
        == "WRONG_STATE"
    )
    assert event.attempt("excuseEntrant", entrantId=id, round=4)["field"] == "round"
    event.score("C 17-5 E")
    assert (resting(event)[1], event.standings["A"]["points"]) == ("A", 17)


def test_a_round_is_changed_by_hand_only_before_it_begins(over_the_board):
    event = over_the_board("ABCDE", format="SWISS")
    a, b, e = map(event.entrant_id, "ABE")
    for _retry in range(2):
        event.do("swapEntrants", round=1, entrantIds=[a, e], key="once")
    assert (event.tables(), resting(event)) == (["EC", "DB"], ["A"])
    assert event.attempt("swapEntrants", round=1, entrantIds=[a, a])["field"] == "entrantIds"
    cup = f"/tournaments/{event.id}"
    post(event.organiser, f"{cup}/redraw", round=1)
    post(event.organiser, f"{cup}/swap", round=1, entrantIds=[a, b])
    assert event.tables() == ["BC", "DA"]
    event.score("B 17-0 C")
    assert event.attempt("swapEntrants", round=1, entrantIds=[a, e])["code"] == "WRONG_STATE"
    assert event.attempt("redrawRound", round=1)["code"] == "WRONG_STATE"


def test_a_correction_changes_the_totals_and_no_round_unless_it_is_drawn_again(over_the_board):
    event = over_the_board("ABCD", format="SWISS")
    event.play_round()
    drawn = event.tables()
    event.score("C 17-5 A", reason="Swapped")
    assert (event.tables(), event.standings["C"]["points"]) == (drawn, 17)
    event.do("redrawRound", round=2)
    assert sorted(map(sorted, event.tables())) == [["A", "D"], ["B", "C"]]


def test_a_leavers_results_stand_and_they_are_paired_no_more(over_the_board):
    event = over_the_board("ABCDEFGH", format="SWISS")
    event.play_round()
    event.withdraw("A")
    assert (len(event.tables("FORFEITED")), event.standings["E"]["points"]) == (1, 5)
    event.play_round()
    assert "A" not in "".join(event.tables())
    assert event.column("rank")[-1] == ("A", None)


def test_a_large_field_is_paired_by_a_worker_with_nothing_locked(
    over_the_board, monkeypatch, clock
):
    monkeypatch.setattr(rounds, "LARGEST_FIELD_DRAWN_AT_ONCE", 4)
    event, draw = over_the_board("ABCDEF", format="SWISS"), rounds.next_rounds
    event.play_round()
    assert (event.tables(), event.status) == ([], "RUNNING")

    def someone_leaves_meanwhile(tournament):
        drawn = draw(tournament)
        event.withdraw("F")
        return drawn

    with monkeypatch.context() as race:
        race.setattr(rounds, "next_rounds", someone_leaves_meanwhile)
        progress.draw_round(tournament_id=event.id)
    assert event.tables() == []
    take_tasks()
    clock.advance(10)
    sweep_tournaments()
    run_tasks()
    assert sorted("".join([*event.tables(), resting(event)[1]])) == [*"ABCDE"]


@pytest.mark.parametrize(
    "result",
    [
        {"points": [2, 0]},
        {"points": [2, 2, 0, 0]},
        {"points": [1, 0, 0, 0]},
        {"points": [2, 0, 0, 0], "absentSeats": [0]},
        {"absentSeats": [0]},
        {"absentSeats": [1, 2, 4]},
        {"forfeit": "FIRST"},
    ],
    ids=str,
)
def test_a_result_that_a_table_of_four_cannot_have_is_refused(over_the_board, result):
    event = over_the_board("ABCD", game="KOD", format="SWISS", tableSize=4)
    error = event.attempt("recordResult", pairingId=event.pairings()[0]["id"], **result)
    assert (error["code"], event.tables()) == ("INVALID_INPUT", ["ABCD"])


def test_a_large_table_plays_on_without_a_leaver_and_playoffs_are_for_two(over_the_board):
    event = over_the_board("ABCDEFG", game="KOD", format="SWISS", tableSize=4, swissRounds=1)
    assert event.tables() == ["ACEG", "DFB"]
    event.withdraw("C")
    four, three = event.pairings("PENDING")
    event.do("recordResult", pairingId=four["id"], points=[2, 0, 0, 0])
    event.do("recordResult", pairingId=three["id"], absentSeats=[0, 1])
    (round,) = get(event.organiser, f"/tournaments/{event.id}/rounds", number=1)
    assert [
        (each["status"], each["points"], each["absentSeats"]) for each in round["pairings"]
    ] == [
        ("PLAYED", [2, 0, 0, 0], [1]),
        ("FORFEITED", [0, 0, 2], [0, 1]),
    ]
    assert event.tables() == ["AB", "BA"]


def test_online_a_table_of_three_is_one_match_that_outlasts_a_leaver(online):
    event = online("ABC", game="KOD", format="SWISS", tableSize=3, swissRounds=1, isPrivate=True)
    seen = event.read("myNextGame { match { mySeat } }", by=event.people["C"])
    assert seen["myNextGame"]["match"] == {"mySeat": 2}
    event.withdraw("A")
    assert event.tables("PLAYING") == ["ABC"]
    event.resign("B")
    assert (event.pairings()[0]["points"], event.winner) == ([0, 0, 2], "C")


def test_a_leaver_does_not_win_a_table_that_nobody_came_to(over_the_board):
    event = over_the_board("ABCDEF", game="KOD", format="SWISS", tableSize=3)
    event.withdraw("A")
    code = event.read("nextGames { reportCode }")["nextGames"][0]["reportCode"]
    report = post(event.organiser, "/result-reports", reportCode=code, absentSeats=[1, 2])
    assert report["points"] == [0, 0, 0]
    event.do("recordResult", pairingId=event.pairings()[0]["id"], absentSeats=[1, 2])
    assert event.pairings()[0]["points"] == [0, 0, 0]


def test_a_leaver_who_rested_in_the_last_round_loses_their_rank_with_that_round(over_the_board):
    event = over_the_board("ABC", format="SWISS")
    event.play_round()
    event.withdraw(name := resting(event)[1])
    event.do("redrawRound", round=2)
    assert event.standings[name]["rank"] is None
