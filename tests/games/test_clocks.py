"""Clocks, timeouts, and the time that an outage must give back."""

import pytest

from games import services
from games.clocks import Clock
from games.models import Heartbeat, Match
from games.services.sweep import sweep
from games.terms import TermsRequest
from players.models import Player
from tests.support.background import run_tasks
from tests.support.client import FLEET
from tests.support.database import at_once
from tests.support.matches import assert_replays, shooting

MINUTE = {"perMoveSeconds": 60}


def left(client, id):
    return [round(seat["remainingSeconds"]) for seat in client.match(id)["seats"]]


def test_a_per_move_clock_starts_afresh_with_each_turn(site, clock):
    id, host, _guest = shooting(site, clock=MINUTE)
    clock.advance(45)
    assert left(host, id) == [15, 60]
    match = host.play(id, "A1")["match"]
    assert [seat["deadline"] for seat in match["seats"]] == [None, match["deadline"]]
    clock.advance(10)
    assert left(host, id) == [60, 50]


def test_an_increment_clock_keeps_what_was_not_used(site, clock):
    id, host, guest = site.match("KOD", clock={"initialSeconds": 100, "incrementSeconds": 5})
    clock.advance(30)
    host.play(id, "R@D5")
    clock.advance(2)
    guest.play(id, "B@D3")
    assert left(host, id) == [75, 103]


def test_one_fleet_does_not_move_the_other_fleets_deadline(site, clock):
    id, host, _guest = site.match(clock=MINUTE)
    deadline = host.match(id)["deadline"]
    clock.advance(12.345678)
    assert [seat["deadline"] for seat in host.play(id, FLEET)["match"]["seats"]] == [None, deadline]


def test_the_sweep_puts_out_whoever_has_run_out_and_nobody_else(site, clock):
    id, host, guest = shooting(site, clock=MINUTE)
    for cell in ("I1", "I2"):
        host.play(id, cell), guest.play(id, cell.replace("I", "J"))
    clock.advance(59)
    sweep()
    assert host.match(id)["status"] == "ACTIVE"
    clock.advance(2)
    sweep()
    match = host.match(id)
    assert match["outcome"] == {"reason": "TIMEOUT", "winner": 1}
    assert [(seat["points"], seat["out"]) for seat in match["seats"]] == [(2, True), (17, False)]
    assert (match["moveCount"], match["deadline"]) == (6, None)


def test_a_deadline_days_ahead_fires_once_and_on_time(site, clock):
    id, host, _guest = shooting(site)
    versions = []
    for hours in (24, 47.99, 0.02, 24):
        clock.advance(hours * 3600)
        sweep()
        versions.append(host.match(id)["version"])
    assert [version - versions[0] for version in versions] == [0, 0, 1, 1]


def test_a_late_move_is_refused_and_the_timeout_stands_with_no_sweep(site, clock):
    id, host, _guest = shooting(site, clock=MINUTE)
    clock.advance(61)
    assert host.play(id, "A1")["error"]["code"] == "WRONG_STATE"
    assert host.match(id)["outcome"] == {"reason": "TIMEOUT", "winner": 1}


def test_a_late_move_that_races_sweeps_leaves_one_outcome(site, clock):
    id, host, _guest = shooting(site, clock=MINUTE)
    version = host.match(id)["version"]
    clock.advance(60.001)
    at_once(sweep, sweep, lambda: host.play(id, "A1"))
    assert host.match(id, "version moveCount") == {"version": version + 1, "moveCount": 2}
    assert_replays(Match.objects.get())


@pytest.mark.parametrize("game", ["FLOTYLLA", "KOD"])
def test_a_match_in_which_nobody_moved_in_time_is_aborted(site, clock, game):
    id, host, _guest = site.match(game, clock=MINUTE)
    clock.advance(61)
    sweep()
    match = host.match(id)
    assert (match["status"], match["seats"][0]["points"]) == ("ABORTED", None)


def test_the_others_play_on_when_one_of_three_runs_out(site, clock):
    id, first, second, third = site.match("KOD", seats=3, clock=MINUTE)
    first.play(id, "R@D5")
    clock.advance(61)
    sweep()
    match = third.match(id)
    assert (match["toMove"], match["view"]["banned"]) == ([2], ["RED"])
    assert (match["view"]["cards"][1], left(third, id)[2]) == (None, 60)
    assert second.play(id, "B@D3")["error"]["code"] == "NOT_YOUR_TURN"


@pytest.mark.parametrize(
    ("game", "moves", "reason", "points"),
    [
        ("FLOTYLLA", [], "FORFEIT", [0, 0]),
        ("FLOTYLLA", [FLEET], "FORFEIT", [17, 0]),
        ("FLOTYLLA", [FLEET, FLEET], "TIMEOUT", [0, 17]),
        ("KOD", [], "FORFEIT", [0, 2]),
        ("KOD", ["R@D5"], "FORFEIT", [2, 0]),
        ("KOD", ["R@D5", "B@D3"], "TIMEOUT", [0, 2]),
    ],
)
def test_staying_away_from_a_tournament_match_forfeits_it(site, clock, game, moves, reason, points):
    clients = [site.guest(), site.guest()]
    terms = TermsRequest(game=game, clock=Clock(per_move_seconds=60)).checked()
    players = [Player.objects.get(pk=client.id) for client in clients]
    id = str(
        services.start_match(terms=terms, players=players, first_seat=0, in_tournament=True).pk
    )
    assert clients[0].act("abortMatch", id)["error"]["code"] == "WRONG_STATE"
    for client, move in zip(clients, moves, strict=False):
        client.play(id, move)
    clock.advance(61)
    sweep()
    match = clients[0].match(id)
    assert (match["outcome"]["reason"], [s["points"] for s in match["seats"]]) == (reason, points)
    assert_replays(Match.objects.get())


def test_an_outage_is_given_back_once_before_anyone_is_timed_out(site, clock):
    id, host, _guest = shooting(site, clock=MINUTE)
    clock.advance(20)
    clock.advance(3600, outage=True)
    at_once(sweep, sweep)
    assert left(host, id) == [40, 60]
    clock.advance(41)
    sweep()
    assert host.match(id)["outcome"]["reason"] == "TIMEOUT"


def test_a_move_made_before_the_sweep_is_back_is_not_charged_for_the_outage(site, clock):
    id, host, _guest = site.match("KOD", clock={"initialSeconds": 100})
    clock.advance(10)
    clock.advance(500, outage=True)
    assert host.play(id, "R@D5")["error"] is None
    Heartbeat.objects.update(web_at=clock.now())
    sweep()
    assert left(host, id) == [90, 100]


def test_retries_during_an_outage_are_given_it_back_only_once(site, clock):
    id, host, _guest = shooting(site, clock=MINUTE)
    clock.advance(30)
    clock.advance(10, outage=True)
    for _retry in range(3):
        host.join(id)
    sweep()
    assert left(host, id) == [30, 60]


def test_nobody_is_timed_out_while_no_web_process_runs(site, clock):
    id, host, _guest = shooting(site, clock=MINUTE)
    last_report = clock.now()
    clock.advance(61, outage=True)
    Heartbeat.objects.update(web_at=last_report)
    sweep()
    assert host.match(id)["status"] == "ACTIVE"


def test_a_bot_whose_worker_is_away_does_not_lose_on_time(site, clock):
    guest = site.guest()
    id = guest.create("KOD", bots=["EASY"], firstSeat=0, clock=MINUTE)["match"]["id"]
    guest.play(id, "R@D5")
    for _minute in range(3):
        clock.advance(61)
        sweep()
    assert guest.match(id)["toMove"] == [1]
    run_tasks()
    assert guest.match(id, "status moveCount") == {"status": "ACTIVE", "moveCount": 2}


def test_a_person_who_is_as_late_as_a_bot_is_not_excused(site, clock):
    guest = site.guest()
    id = guest.create(bots=["EASY"], clock=MINUTE)["match"]["id"]
    clock.advance(61)
    sweep()
    assert guest.match(id)["status"] == "ABORTED"
