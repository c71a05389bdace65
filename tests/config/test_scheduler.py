"""The scheduler bounds its queues, and on the default server rests while no deadline is near."""

from datetime import timedelta

import pytest
from celery import current_app
from django.db import connection
from django.utils import timezone

from config import scheduler
from games import heartbeat_file, outages
from games.models import Heartbeat, Match
from games.services.sweep import sweep
from tests.support.background import take_tasks
from tests.support.matches import shooting

pytestmark = pytest.mark.pure  # it is about the default server

SWEEP = "games.tasks.sweep_matches"


@pytest.fixture
def ticker(db):
    current_app.loader.import_default_modules()
    return scheduler.Scheduler()


def test_a_worker_that_is_away_comes_back_to_one_sweep_and_bounded_queues(
    ticker, settings, monkeypatch
):
    settings.HEARTBEAT_FILE = None
    monkeypatch.setattr(scheduler, "LONGEST_QUEUE", 5)
    for _tick in range(100):
        ticker.tick()
    waiting = take_tasks()
    assert [task.name for task in waiting if task.queue == "clocks"] == [SWEEP]
    assert len([task for task in waiting if task.queue == "referee"]) == 5


@pytest.fixture
def serve(ticker, clock, settings, tmp_path):
    """`serve(seconds)` is a default server's time passing. It lists the tasks that were sent."""
    if connection.vendor != "sqlite":
        pytest.skip("only the default server rests")
    settings.HEARTBEAT_FILE = tmp_path / "pulse"

    def serve(seconds, *, web=True):
        sent = []
        for _tick in range(2 * seconds):
            clock.pass_unrecorded(0.5)
            if web:
                heartbeat_file.web_at.set(timezone.now())
            ticker.tick()
            for task in take_tasks():
                sent.append(task.name)
                task.run()
        return sent

    return serve


def test_with_no_deadline_near_it_sends_and_writes_next_to_nothing(site, serve):
    shooting(site)
    take_tasks()
    assert serve(100) == [SWEEP]
    assert timezone.now() - Heartbeat.objects.get().served_at > timedelta(seconds=90)
    assert timezone.now() - outages.served_until() < timedelta(seconds=1)


def test_after_a_rest_a_clock_runs_out_on_time(site, serve):
    serve(10)
    id, host, _guest = shooting(site, clock={"perMoveSeconds": 200})
    serve(199)
    assert host.match(id)["status"] == "ACTIVE"
    serve(2)
    assert host.match(id)["outcome"]["reason"] == "TIMEOUT"


def test_an_outage_during_a_rest_is_given_back_and_the_rest_is_not(site, serve):
    id, _host, _guest = shooting(site, clock={"perMoveSeconds": 3600})
    before = Match.objects.get(pk=id).due_at
    serve(50)
    serve(20, web=False)
    serve(1)
    assert (Match.objects.get(pk=id).due_at - before).total_seconds() == pytest.approx(20, abs=1)


def test_a_restored_database_takes_no_notice_of_a_later_pulse(site, serve, clock):
    id, _host, _guest = shooting(site, clock={"perMoveSeconds": 3600})
    serve(1)
    backup, before = Heartbeat.objects.get(), Match.objects.get(pk=id).due_at
    serve(130)
    backup.save()
    sweep()
    assert (Match.objects.get(pk=id).due_at - before).total_seconds() == pytest.approx(130, abs=2)


def test_a_step_back_of_the_system_clock_ends_a_rest_and_delays_no_timeout(site, serve, clock):
    id, host, _guest = shooting(site, clock={"perMoveSeconds": 100})
    serve(10)
    clock.pass_unrecorded(-300)
    serve(89)
    assert host.match(id)["status"] == "ACTIVE"
    serve(3)
    assert host.match(id)["outcome"]["reason"] == "TIMEOUT"
