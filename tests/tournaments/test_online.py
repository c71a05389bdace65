"""Tournaments that run themselves."""

from functools import partial

import pytest

from games.services import call_off
from games.services.sweep import sweep
from tests.support.background import run_tasks, take_tasks
from tests.support.client import FLEET, eventually
from tests.support.database import at_once
from tests.tournaments.event import Event
from tournaments import signals
from tournaments.tasks import advance_tournament, sweep_tournaments


def playing(event):
    return ["".join(pairing["names"]) for pairing in event.pairings("PLAYING")]


def test_the_first_mover_sits_in_seat_0_of_a_match_on_the_tournaments_terms(online):
    event = online("AB", game="KOD", kod={"moveLimit": 40}, clock={"perMoveSeconds": 90})
    event.resign("A")
    fields = """
        firstSeat tournamentId canAbort seats { player { name } } clock { perMoveSeconds }
        rules { ... on KodRules { moveLimit } }
    """
    assert event.people["B"].match(event.pairings("PLAYING")[0]["matchId"], fields) == {
        "firstSeat": 0,
        "tournamentId": event.id,
        "canAbort": False,
        "seats": [{"player": {"name": "B"}}, {"player": {"name": "A"}}],
        "clock": {"perMoveSeconds": 90},
        "rules": {"moveLimit": 40},
    }


def test_a_game_starts_when_both_are_free_without_waiting_for_the_slowest_table(online):
    event = online("ABCDEF")
    assert playing(event) == ["AF", "BE", "CD"]
    event.resign("B")
    assert playing(event) == ["AF", "CD"]
    assert event.read("myNextGame { round status }", by=event.people["B"])["myNextGame"] == {
        "round": 2,
        "status": "PENDING",
    }
    event.resign("C")
    assert playing(event) == ["AF", "EC"]


def test_the_last_two_games_end_together_and_tasks_run_twice_for_one_playoff(online):
    event = online("ABCD")
    for name in "DBDA":
        event.resign(name)
    at_once(*(partial(event.resign, name, then=list) for name in "DC"))
    at_once(*(task.run for task in 2 * take_tasks()))
    assert event.column("rank") == [("A", 1), ("B", 1), ("C", 1), ("D", 4)]
    assert [pairing["status"] for pairing in event.pairings(stage=1)] == [
        *("PLAYING", "PENDING", "PENDING")
    ]
    version = event.read("version")
    advance_tournament(event.id)
    assert event.read("version") == version


def test_the_sweep_makes_up_for_a_lost_task_and_then_has_nothing_to_send(online):
    event = online("AB")
    event.resign("A", then=take_tasks)
    assert event.status == "RUNNING"
    sweep_tournaments()
    run_tasks()
    sweep_tournaments()
    assert (event.winner, take_tasks()) == ("B", [])


def test_whoever_has_not_moved_when_time_runs_out_forfeits(online, clock):
    event = online("AB", clock={"perMoveSeconds": 60})
    event.people["B"].play(event.pairings()[0]["matchId"], FLEET)
    clock.advance(61)
    sweep()
    run_tasks()
    (pairing,) = event.pairings()
    assert (pairing["forfeit"], pairing["points"], event.winner) == ("FIRST", [0, 17], "B")


def test_if_everyone_stays_away_the_tournament_still_ends_with_one_winner(online, clock):
    event = online("AB", clock={"perMoveSeconds": 60})
    for _stage in range(4):
        clock.advance(61)
        sweep()
        run_tasks()
    assert [pairing["forfeit"] for pairing in event.pairings()] == ["BOTH"] * 4
    assert event.standings[event.winner]["decidedBy"] == "LOTS"


def test_an_organiser_can_forfeit_a_match_in_play_but_not_score_it(online):
    event = online("AB")
    (pairing,) = event.pairings()
    error = event.attempt("recordResult", pairingId=pairing["id"], points=[17, 0])
    event.do("recordResult", pairingId=pairing["id"], forfeit="SECOND")
    run_tasks()
    assert (error["code"], event.winner) == ("WRONG_STATE", "A")
    assert event.organiser.match(pairing["matchId"])["outcome"] == {
        "reason": "FORFEIT",
        "winner": 0,
    }


def test_a_match_that_staff_call_off_is_played_again(online):
    event = online("AB")
    called_off = event.pairings()[0]["matchId"]
    call_off(match_id=called_off)
    run_tasks()
    assert event.pairings("PLAYING")[0]["matchId"] != called_off


@pytest.mark.parametrize("by_cancelling", [True, False])
def test_a_playoff_match_that_no_longer_counts_is_aborted(online, by_cancelling):
    event = online("AB", cycles=2)
    event.resign("A")
    event.resign("B")
    (pairing,) = event.pairings("PLAYING", stage=1)
    if by_cancelling:
        event.do("cancelTournament")
    else:
        event.score("A 17-0 B", reason="Appeal upheld")
    run_tasks()
    assert event.organiser.match(pairing["matchId"])["status"] == "ABORTED"
    assert (playing(event), event.winner) == ([], None if by_cancelling else "A")


def test_the_layers_above_hear_of_each_game_and_of_the_end_once(online):
    heard = []

    def hear(*, signal, tournament, pairing=None, match=None, **_rest):
        heard.append((str(pairing), pairing.match == match) if pairing else str(tournament.winner))

    signals.game_ready.connect(hear)
    signals.tournament_finished.connect(hear)
    event = online("AB")
    event.resign("A")
    event.score("B 17-4 A", reason="The same winner")
    assert heard == [("A – B", True), "B"]


def test_bots_play_a_tournament_to_its_end_on_a_real_server_with_nobody_touching_it(stack):
    event = Event.create(stack.guest(), game="KOD", cycles=1, kod={"moveLimit": 20})
    for _ in range(2):
        event.do("addBotEntrant", level="EASY")
    event.do("startTournament")
    eventually(lambda: event.winner, seconds=120)
    assert [rank for _name, rank in event.column("rank")] == [1, 2]
    assert {pairing["status"] for pairing in event.pairings()} == {"PLAYED"}
