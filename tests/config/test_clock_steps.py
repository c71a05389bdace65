"""The system clock is stepped, and nobody gains or loses a game by it."""

from datetime import timedelta

import pytest

from games import outages
from games.lobby.models import Seek
from games.models import Match
from games.services.sweep import sweep
from tests.games.lobby.calls import seek
from tests.support.background import run_tasks, take_tasks


@pytest.fixture
def run(clock, monkeypatch):
    """`run(seconds)` is time passing, with the heartbeat and the sweep at work."""
    monkeypatch.setattr(outages, "_beaten_at", None)

    def run(seconds, *, web=True):
        for _beat in range(max(1, seconds // 2)):
            clock.pass_unrecorded(min(2, seconds))
            if web:
                outages.report_web_alive()
            sweep()

    return run


def left(client, id):
    seats = client.match(id, "seats { remainingSeconds }")["seats"]
    return [round(seat["remainingSeconds"]) for seat in seats]


def thinking(site, seconds):
    id, host, guest = site.match("KOD", clock={"initialSeconds": seconds})
    host.play(id, "R@D5")
    return id, guest


@pytest.mark.parametrize("step", [-300, -10, -86_400, 300])
def test_a_clock_runs_out_after_the_time_that_it_had(site, clock, run, step):
    id, guest = thinking(site, 80)
    clock.advance(70)
    run(0)
    clock.pass_unrecorded(step)
    run(0)
    run(8)
    assert left(guest, id) == [80, 2]
    run(4)
    assert guest.match(id)["outcome"] == {"reason": "TIMEOUT", "winner": 0}


@pytest.mark.parametrize("is_noticed_first", [True, False])
def test_downtime_after_a_step_back_is_given_back(site, clock, run, is_noticed_first):
    id, guest = thinking(site, 60)
    run(10)
    clock.pass_unrecorded(-300)
    if is_noticed_first:
        run(0)
    clock.pass_unrecorded(120)
    run(0)
    assert left(guest, id) == [60, 50]


def test_a_last_report_from_the_future_does_not_stand_for_a_web_process(site, clock, run):
    id, guest = thinking(site, 20)
    clock.pass_unrecorded(-300)
    run(30, web=False)
    run(0)
    assert left(guest, id)[1] >= 16


def test_moves_between_the_step_and_the_next_sweep_neither_gain_nor_lose(site, clock, run):
    id, guest = thinking(site, 60)
    run(10)
    clock.pass_unrecorded(-300)
    guest.play(id, "B@D3")
    later, other = thinking(site, 60)
    run(0)
    assert (left(guest, id), left(other, later)) == ([60, 50], [60, 60])


def test_a_lost_bot_turn_and_a_seek_wait_no_longer_for_it(site, clock, run):
    guest = site.guest()
    id = guest.create("KOD", bots=["EASY"], firstSeat=1)["match"]["id"]
    seek(site.guest(), waitSeconds=30)
    take_tasks()
    clock.pass_unrecorded(-300)
    run(6)
    run_tasks()
    assert Match.objects.get(pk=id).move_count == 1
    assert Seek.objects.get().expires_at - clock.now() < timedelta(seconds=30)
