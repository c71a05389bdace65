"""What becomes of a leaver's games and rank."""

import pytest

from players.models import Player
from players.services import leaving
from players.signals import gathering_data
from tests.support.client import FLEET
from tournaments.models import AuditEntry


def test_with_fewer_than_half_played_none_of_a_leavers_games_counts(over_the_board):
    event = over_the_board("ABCDE")
    event.score("B 17-9 A")
    event.do("recordResult", pairingId=event.pairing("A", "C")["id"], forfeit="FIRST")
    event.withdraw("A")
    assert {p["status"] for p in event.pairings() if "A" in p["names"]} == {"VOID"}
    assert event.column("points") == [(name, 0) for name in "BCDEA"]
    assert event.standings["A"]["rank"] is None


def test_with_half_played_the_results_stand_and_the_rest_are_forfeited(over_the_board):
    event = over_the_board("ABCDE")
    event.score("A 17-9 B", "A 17-8 C")
    for _retry in range(2):
        event.withdraw("A")
    assert event.column("points") == [("D", 17), ("E", 17), ("B", 9), ("C", 8), ("A", 34)]
    assert (event.standings["A"]["rank"], event.standings["D"]["played"]) == (None, 0)


def test_a_game_against_someone_who_later_left_was_still_played(over_the_board):
    event = over_the_board("ABCDE")
    event.score("A 17-9 B", "A 17-8 C")
    event.withdraw("B")
    event.withdraw("A")
    assert event.standings["C"]["points"] == 8


def test_one_who_leaves_after_their_last_game_can_still_win(over_the_board):
    event = over_the_board("ABC")
    event.score("A 17-0 B", "A 17-0 C")
    event.withdraw("A")
    event.score("B 17-0 C")
    assert event.winner == "A"


def test_leaving_a_playoff_forfeits_it_and_the_others_play_on(over_the_board):
    event = over_the_board("ABC")
    event.score("A 17-5 B", "B 17-5 C", "C 17-5 A", "A 17-0 B")
    event.withdraw("A")
    event.score("B 17-2 C")
    assert event.column("decidedBy") == [("C", "PLAYOFF"), ("B", "PLAYOFF"), ("A", "WITHDRAWAL")]
    assert event.standings["A"]["rank"] == 3


def test_a_leavers_line_says_that_they_left_whatever_else_placed_them(over_the_board):
    event = over_the_board("ABC")
    event.score("A 17-5 B", "B 17-5 C", "C 17-5 A")
    event.withdraw("A"), event.withdraw("B")
    for name in "AB":
        assert event.standings[name]["explanation"].startswith(
            "Withdrew after the last regular game. Decided by drawing lots"
        )


@pytest.mark.parametrize("names", ["AB", "ABCD"])
def test_the_last_one_left_wins_unless_they_leave_too(over_the_board, names):
    event = over_the_board(names)
    for name in names[:-1]:
        event.withdraw(name)
    assert event.winner == names[-1]
    event.withdraw(names[-1])
    assert (event.status, event.winner) == ("CANCELLED", None)


def test_nobody_withdraws_from_a_tournament_that_was_played_out(over_the_board):
    event = over_the_board("AB")
    event.score("A 17-5 B")
    assert (
        event.attempt("withdrawEntrant", entrantId=event.entrant_id("A"))["code"] == "WRONG_STATE"
    )


def test_a_leavers_match_is_resigned_and_their_opponent_moves_on(online):
    event = online("ABCD")
    match_id = event.pairing("A", "D")["matchId"]
    event.do("leaveTournament", by=event.people["A"])
    assert event.organiser.match(match_id)["outcome"] == {"reason": "RESIGNATION", "winner": 1}
    assert event.attempt("joinTournament", by=event.people["A"])["code"] == "WRONG_STATE"
    event.resign("C")
    assert [pairing["names"] for pairing in event.pairings("PLAYING")] == [("D", "C")]


@pytest.mark.parametrize(("mover", "points"), [("B", 17), ("C", 0)])
def test_a_running_match_is_played_only_if_the_leaver_has_moved(online, mover, points):
    event = online("ABC")
    match_id = event.pairing("B", "C")["matchId"]
    event.people[mover].play(match_id, FLEET)
    event.do("leaveTournament", by=event.people["B"])
    assert event.organiser.match(match_id)["outcome"] == {"reason": "RESIGNATION", "winner": 1}
    assert [event.standings[name]["points"] for name in "AC"] == [points, points]


def test_a_late_slip_gives_a_leaver_their_rank_back_and_undoing_it_takes_it_away(over_the_board):
    event = over_the_board("ABCDE")
    event.score("A 17-9 B", "A 17-8 C")
    event.withdraw("A")
    event.score("A 17-2 D", reason="A late slip")
    assert event.standings["A"]["rank"] is None
    event.score("A 17-2 E", reason="Another")
    assert (event.standings["A"]["rank"], event.standings["A"]["points"]) == (1, 68)
    event.do("recordResult", pairingId=event.pairing("A", "E")["id"], forfeit="BOTH", reason="No")
    assert (event.standings["A"]["rank"], event.standings["A"]["points"]) == (None, 51)


def test_a_correction_that_leaves_fewer_than_half_played_voids_a_leavers_games(over_the_board):
    event = over_the_board("ABCDE")
    event.score("A 17-9 B", "A 17-8 C")
    event.withdraw("A")
    event.do("recordResult", pairingId=event.pairing("A", "B")["id"], forfeit="BOTH", reason="No")
    assert {p["status"] for p in event.pairings() if "A" in p["names"]} == {"VOID"}
    assert event.read("entrants { withdrawal }")["entrants"][0] == {"withdrawal": "BEFORE_HALF"}


def test_no_correction_gives_a_rank_to_one_who_walked_out_of_their_last_match(online):
    event = online("AB")
    event.people["A"].play(event.pairings()[0]["matchId"], FLEET)
    event.do("leaveTournament", by=event.people["A"])
    event.score("B 17-5 A", reason="Appeal")
    assert event.column("rank") == [("B", 1), ("A", None)]


def test_deleting_an_account_withdraws_it_and_leaves_its_name_nowhere(online):
    event = online(["Zenobia", "B", "C"])
    id = event.pairing("Zenobia", "B")["id"]
    event.do("recordResult", pairingId=id, forfeit="FIRST", reason="Zenobia was ill")
    leaving.erase(player=Player.objects.get(name="Zenobia"))
    first, *_others = event.read("entrants { name withdrawn }")["entrants"]
    assert first == {"name": "Deleted player", "withdrawn": True}
    assert "Zenobia" not in str(list(AuditEntry.objects.values()))


def test_a_deleted_account_keeps_its_place_but_is_never_drawn_into_a_playoff(online):
    event = online("AB", game="KOD", cycles=1)
    id = event.pairings()[0]["id"]
    event.do("recordResult", pairingId=id, forfeit="SECOND")
    leaving.erase(player=Player.objects.get(name="A"))
    assert event.winner == "Deleted player"
    for points, winner in (([1, 1], "B"), ([2, 0], "Deleted player")):
        event.do("recordResult", pairingId=id, points=points, reason="Appeal")
        assert (event.winner, event.pairings(stage=1)) == (winner, [])


def test_an_organisers_going_cancels_only_what_cannot_go_on(site, online, over_the_board):
    events = online("AB", start=False), online("AB"), over_the_board("AB"), over_the_board("AB")
    events[-1].score("A 17-5 B")
    for event in events:
        leaving.erase(player=Player.objects.get(pk=event.organiser.id))
        event.organiser = site.client()
    assert [event.status for event in events] == ["CANCELLED", "RUNNING", "CANCELLED", "FINISHED"]


def test_a_players_data_has_their_tournaments(online):
    event = online("AB")
    answers = gathering_data.send(Player, player=Player.objects.get(name="B"))
    data = {key: value for _receiver, part in answers for key, value in part.items()}
    assert [(each["id"], each["seed"]) for each in data["tournamentsEntered"]] == [(event.id, 2)]
    assert data["tournamentsOrganised"] == []
