"""Results entered by hand, the playoffs that follow, and corrections."""

from functools import partial

import pytest

from tests.support.database import at_once

CIRCLE = ("A 17-5 B", "B 17-5 C", "C 17-5 A", "A 17-0 D", "B 17-0 D", "C 17-0 D")
#: A and B end on 39, and C and D on 22.
TWO_TIES = ("A 17-5 B", "C 17-5 D", "A 17-0 C", "A 5-17 D", "B 17-5 C", "B 17-0 D")


def playoffs(event):
    fields = "playoffs { stage isVoid scores { entrant { name } } }"
    return [
        (each["stage"], "".join(s["entrant"]["name"] for s in each["scores"]), each["isVoid"])
        for each in event.read(fields)["playoffs"]
    ]


@pytest.mark.parametrize("names", ["ABC", "ABCDE", "ABCDEFGHI"])
def test_in_an_odd_field_everyone_rests_once_and_meets_everyone_else(over_the_board, names):
    event = over_the_board(names)
    rounds = event.read("rounds { resting { name } }")["rounds"]
    assert sorted(each["name"] for round in rounds for each in round["resting"]) == list(names)
    met = sorted(tuple(sorted(pairing["names"])) for pairing in event.pairings())
    assert met == [(one, other) for one in names for other in names if one < other]


def test_a_circle_of_three_plays_off_and_the_standings_say_so(over_the_board):
    event = over_the_board("ABCD")
    event.score(*CIRCLE)
    assert (event.status, playoffs(event)) == ("PLAYOFFS", [(1, "ABC", False)])
    assert event.column("rank") == [("A", 1), ("B", 1), ("C", 1), ("D", 4)]
    event.score("C 17-0 A", "C 17-0 B", "B 17-9 A")
    assert (event.status, event.winner) == ("FINISHED", "C")
    assert event.column("points") == [("C", 39), ("B", 39), ("A", 39), ("D", 0)]
    assert event.standings["A"]["explanation"] == "Decided by a playoff (stage 1, points: 9)."
    assert event.column("played") == [("C", 3), ("B", 3), ("A", 3), ("D", 3)]


def test_playoffs_that_are_drawn_together_share_their_rounds(over_the_board):
    event = over_the_board("ABCD")
    event.score(*TWO_TIES)
    assert [(p["round"], p["names"]) for p in event.pairings(stage=1)] == [
        *((4, ("A", "B")), (4, ("C", "D")))
    ]


def test_three_drawn_stages_end_in_lots_that_a_correction_does_not_draw_again(over_the_board):
    event = over_the_board("AB", game="KOD", cycles=1)
    event.score(*["A 1-1 B"] * 4)
    winner = event.winner
    assert [stage for stage, *_rest in playoffs(event)] == [1, 2, 3]
    assert event.standings[winner]["explanation"] == "Decided by drawing lots (drew number 1)."
    for _ in range(3):
        event.score("A 2-0 B", "A 1-1 B", reason="Tried", stage=3)
        assert event.winner == winner


@pytest.mark.parametrize(
    ("game", "result"),
    [
        *(("FLOTYLLA", {"points": p}) for p in ([17, 17], [17, 16], [1, 17], [15, 2], [17, -2])),
        *(("KOD", {"points": p}) for p in ([2, 1], [0, 0], [], [2], [2, 0, 0])),
        ("KOD", {}),
        ("KOD", {"points": [2, 0], "forfeit": "SECOND"}),
    ],
    ids=str,
)
def test_a_result_that_the_game_cannot_give_is_refused(over_the_board, game, result):
    event = over_the_board("AB", game=game)
    error = event.attempt("recordResult", pairingId=event.pairings()[0]["id"], **result)
    assert (error["code"], error["field"]) == ("INVALID_INPUT", "points")
    assert event.pairings()[0]["status"] == "PENDING"


@pytest.mark.parametrize(
    ("forfeit", "points"), [("FIRST", [0, 17]), ("SECOND", [17, 0]), ("BOTH", [0, 0])]
)
def test_a_forfeit_gives_the_other_side_the_most_points(over_the_board, forfeit, points):
    event = over_the_board("AB")
    event.do("recordResult", pairingId=event.pairings()[0]["id"], forfeit=forfeit)
    assert (event.pairings()[0]["status"], event.pairings()[0]["points"]) == ("FORFEITED", points)


def test_a_correction_needs_a_reason_and_keeps_what_it_replaced(site, over_the_board):
    event = over_the_board("AB")
    id = event.pairings()[0]["id"]
    for _retry in range(2):
        event.do("recordResult", pairingId=id, points=[17, 5])
    assert (
        event.attempt("recordResult", pairingId=id, points=[5, 17], reason=" ")["field"] == "reason"
    )
    event.score("B 17-5 A", reason="Wrong way round")
    assert (event.status, event.winner) == ("FINISHED", "B")
    fields = "rounds { pairings { version earlierResults { points reason } } }"
    for reader, reason in ((event.organiser, "Wrong way round"), (site.client(), None)):
        assert event.read(fields, by=reader)["rounds"][0]["pairings"] == [
            {"version": 2, "earlierResults": [{"points": [17, 5], "reason": reason}]}
        ]


def test_a_correction_that_makes_a_tie_reopens_a_finished_tournament(over_the_board):
    event = over_the_board("AB", game="KOD", cycles=1)
    event.score("A 2-0 B")
    event.score("A 1-1 B", reason="It was a draw")
    assert (event.status, event.winner) == ("PLAYOFFS", None)
    event.score("B 2-0 A")
    assert event.winner == "B"


def test_a_correction_makes_void_only_the_playoff_whose_group_it_changes(over_the_board):
    event = over_the_board("ABCD")
    event.score(*TWO_TIES, "B 17-3 A", "D 17-3 C")
    event.score("C 17-4 D", reason="Miscounted")
    assert playoffs(event) == [(1, "AB", False), (1, "CD", True)]
    assert event.column("decidedBy") == [
        ("B", "PLAYOFF"),
        ("A", "PLAYOFF"),
        ("C", None),
        ("D", None),
    ]
    void = event.pairing("C", "D", status="VOID")
    assert event.attempt("recordResult", pairingId=void["id"], points=[17, 0], reason="No")
    event.score("C 17-5 D", reason="It was right")
    assert (event.status, playoffs(event)) == ("FINISHED", [(1, "AB", False), (1, "CD", False)])
    assert event.column("rank")[2:] == [("D", 3), ("C", 4)]


def test_a_smaller_tie_is_drawn_again(over_the_board):
    event = over_the_board("ABCD")
    event.score(*CIRCLE)
    event.score("C 17-4 A", reason="Miscounted")
    assert playoffs(event) == [(1, "ABC", True), (1, "BC", False)]
    assert [pairing["names"] for pairing in event.pairings("PENDING")] == [("B", "C")]


def test_of_two_who_edit_one_result_the_second_is_told(over_the_board):
    event = over_the_board("ABC")
    record = partial(event.attempt, "recordResult", pairingId=event.pairings()[0]["id"], version=0)
    errors = at_once(*(partial(record, points=p, reason="Mine") for p in ([17, 2], [3, 17])))
    (error,) = filter(None, errors)
    assert error["code"] == "STALE"
    assert "{}–{}".format(*event.pairings()[0]["points"]) in error["message"]


def test_the_last_two_results_entered_together_draw_one_playoff(over_the_board):
    event = over_the_board("ABCD")
    event.score(*CIRCLE[:4])
    at_once(*(partial(event.score, result) for result in CIRCLE[4:]))
    assert playoffs(event) == [(1, "ABC", False)]


def test_the_crosstable_shows_both_cycles_from_the_side_of_the_row(over_the_board):
    event = over_the_board("AB", cycles=2)
    event.score("A 17-5 B", "B 17-9 A")
    fields = "crosstable { cells { games { points opponentPoints movesFirst } } }"
    rows = [
        [[tuple(game.values()) for game in cell["games"]] for cell in row["cells"]]
        for row in event.read(fields)["crosstable"]
    ]
    assert rows == [[[], [(17, 5, True), (9, 17, False)]], [[(5, 17, False), (17, 9, True)], []]]


def test_cancelling_keeps_the_results_and_takes_no_more(over_the_board):
    event = over_the_board("ABC")
    event.score("B 17-5 C")
    for _retry in range(2):
        event.do("cancelTournament", reason="Fire drill")
    assert [pairing["status"] for pairing in event.pairings()] == ["PLAYED", "VOID", "VOID"]
    error = event.attempt("recordResult", pairingId=event.pairings()[0]["id"], forfeit="BOTH")
    assert (error["code"], event.status, event.winner) == ("WRONG_STATE", "CANCELLED", None)


def test_a_playoff_stands_when_a_correction_moves_its_group_out_of_the_places(over_the_board):
    event = over_the_board("ABCD", playoffPlaces=2)
    event.score("A 17-5 B", "A 17-7 C", "A 17-0 D", "B 17-15 C", "B 17-15 D", "C 17-15 D")
    event.score("C 17-0 B")
    for result, order in (("A 17-15 D", "ADCB"), ("A 17-0 D", "ACBD")):
        event.score(result, reason="Misread")
        assert event.column("rank") == list(zip(order, (1, 2, 3, 4), strict=True))
        assert [pairing["status"] for pairing in event.pairings(stage=1)] == ["PLAYED"]


def test_a_result_entered_too_soon_is_taken_back_until_places_rest_on_it(over_the_board):
    event = over_the_board("ABC")
    event.score("A 17-5 B")
    id = event.pairing("A", "B")["id"]
    assert event.attempt("clearResult", pairingId=id, reason=" ")["field"] == "reason"
    assert event.attempt("clearResult", pairingId=id, reason="?", version=0)["code"] == "STALE"
    for _twice in range(2):
        event.do("clearResult", pairingId=id, reason="Wrong table")

    assert event.column("points") == [("A", 0), ("B", 0), ("C", 0)]
    games = event.read("rounds(number: 2) { pairings { status earlierResults { points } } }")
    assert games["rounds"][0]["pairings"] == [
        {"status": "PENDING", "earlierResults": [{"points": [17, 5]}]}
    ]
    event.score("A 17-5 B", "B 17-5 C", "C 17-5 A", "A 17-0 B")
    assert event.attempt("clearResult", pairingId=id, reason="Late")["code"] == "WRONG_STATE"
    event.do("clearResult", pairingId=event.pairing("A", "B", stage=1)["id"], reason="Again")
    assert len(event.pairings("PENDING")) == 3


def test_an_online_result_or_a_leavers_cannot_be_taken_back(online, over_the_board):
    played, left = online("ABCD"), over_the_board("ABCD")
    played.resign("A")
    left.score("A 17-5 D", "A 17-5 B")
    left.withdraw("A")
    for event in (played, left):
        id = event.pairing("A", "D")["id"]
        assert event.attempt("clearResult", pairingId=id, reason="No")["code"] == "WRONG_STATE"
