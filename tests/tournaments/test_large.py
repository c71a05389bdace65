"""A large schedule is written and cleared in steps, and within its organiser's limits."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from foundation import steps
from tests.support.background import run_tasks, take_tasks
from tests.tournaments.event import Event
from tournaments import changes, schedule_rows
from tournaments.models import Pairing
from tournaments.services import locking, matches, progress, scheduling
from tournaments.tasks import sweep_tournaments

pytestmark = pytest.mark.locking


@pytest.fixture(autouse=True)
def six_is_large(monkeypatch):
    monkeypatch.setattr(steps, "ROWS", 6)
    monkeypatch.setattr(schedule_rows, "GAMES_IN_A_STEP", 6)
    monkeypatch.setattr(matches, "MATCHES_IN_A_STEP", 2)
    monkeypatch.setattr(progress, "VOID_GAMES_KEPT", 10)


def test_no_transaction_of_a_start_writes_more_than_a_step(online, count_queries, monkeypatch):
    event, sizes, write = online("ABCDEF", cycles=2, start=False), [], schedule_rows.write_pairings

    def note(tournament, rounds):
        write(tournament, rounds)
        sizes.append(Pairing.objects.count())

    monkeypatch.setattr(schedule_rows, "write_pairings", note)
    event.do("startTournament")
    assert sizes[:5] == [6, 12, 18, 24, 30]
    assert len({pairing["names"] for pairing in event.pairings()}) == 30
    assert [pairing["round"] for pairing in event.pairings("PLAYING")] == [1, 1, 1]


@pytest.fixture
def cut_short(over_the_board, monkeypatch):
    with monkeypatch.context() as crash:
        crash.setattr(locking, "_finish_writing", lambda _tournament: None)
        event = over_the_board("ABCDEF", cycles=2)
    assert event.pairings() == []
    return event


def test_a_start_that_is_cut_short_is_finished_by_the_sweep(clock, cut_short):
    clock.advance(60)
    sweep_tournaments()
    run_tasks()
    assert len(cut_short.pairings()) == 30


def test_it_is_finished_before_any_other_change(cut_short):
    cut_short.withdraw("A")
    assert len(cut_short.pairings("VOID")) == 10


def test_cancelling_keeps_the_results_and_removes_the_games_that_never_began(online):
    event = online("ABCDEF", cycles=2)
    event.resign("A")
    event.do("cancelTournament")
    assert not event.pairings("PLAYING")
    take_tasks()  # so the hourly task must find them
    schedule_rows.clear_cancelled()
    assert sorted(pairing["status"] for pairing in event.pairings()) == ["PLAYED", "VOID", "VOID"]


@pytest.mark.parametrize("limit", ["DRAWN_GAMES", "UNPLAYED_GAMES"])
def test_an_organiser_has_only_so_many_games(over_the_board, rate_limits, monkeypatch, limit):
    monkeypatch.setattr(scheduling, limit, replace(getattr(scheduling, limit), limit=14))
    event = over_the_board("ABCDEF", cycles=1, start=False)
    assert event.attempt("startTournament")["rule"] == limit
    assert (event.status, event.pairings()) == ("REGISTRATION", [])
    event.withdraw("A")
    event.do("startTournament")


def test_a_start_on_time_that_meets_a_limit_is_put_off(online, clock, rate_limits, monkeypatch):
    monkeypatch.setattr(scheduling, "DRAWN_GAMES", replace(scheduling.DRAWN_GAMES, limit=1))
    soon = (timezone.now() + timedelta(minutes=1)).isoformat()
    event = online("ABC", start=False, startsAt=soon)
    clock.advance(61)
    sweep_tournaments()
    run_tasks()
    assert event.status == "REGISTRATION"
    assert event.read("startsAt")["startsAt"] > (timezone.now() + timedelta(minutes=59)).isoformat()


def test_the_log_grows_only_so_fast_and_cancelling_is_always_allowed(
    over_the_board, rate_limits, monkeypatch
):
    monkeypatch.setattr(changes, "TOURNAMENT_CHANGES", replace(changes.TOURNAMENT_CHANGES, limit=3))
    event = over_the_board("AB", start=False)
    assert event.attempt("addNamedEntrant", name="C")["rule"] == "TOURNAMENT_CHANGES"
    assert event.read("entrantCount") == {"entrantCount": 2}
    event.do("cancelTournament")


def test_games_that_withdrawals_made_void_count_as_unplayed(
    over_the_board, rate_limits, monkeypatch
):
    monkeypatch.setattr(scheduling, "UNPLAYED_GAMES", replace(scheduling.UNPLAYED_GAMES, limit=3))
    event = over_the_board("ABC", cycles=1)
    event.withdraw("A"), event.withdraw("B")
    again = Event.create(event.organiser, overTheBoard=True, cycles=1)
    for name in "AB":
        again.do("addNamedEntrant", name=name)
    assert again.attempt("startTournament")["rule"] == "UNPLAYED_GAMES"
