"""Bots move once, whatever happens to their tasks, and reviews are written once."""

import pytest
from django.db import connection

from games import services
from games.services.reviews import resend_lost_reviews, retry_failed
from games.services.sweep import sweep
from games.terms import TermsRequest
from players.builtin_bots import builtin_bot
from stolik import bots
from stolik_flotylla import bot as flotylla_bot
from stolik_flotylla import review as flotylla_review
from tests.support.background import run_tasks, take_tasks
from tests.support.client import FLEET
from tests.support.database import at_once
from tests.support.matches import assert_replays, shooting

REVIEW = "review { ready moves { ... on ShotReview { number cell hitChance bestCell } } }"


@pytest.fixture
def bot_to_move(site):
    guest = site.guest()
    id = guest.create("KOD", bots=["MEDIUM"], firstSeat=1)["match"]["id"]
    return lambda: guest.match(id)["moveCount"]


def test_a_task_delivered_twice_moves_once(bot_to_move):
    (task,) = take_tasks()
    at_once(task.run, task.run)
    task.run()
    assert bot_to_move() == 1


def test_a_task_that_is_lost_is_sent_again_by_the_sweep_and_only_once(clock, bot_to_move):
    take_tasks()
    clock.advance(4)
    sweep(), sweep()
    (task,) = take_tasks()
    task.run()
    assert bot_to_move() == 1


@pytest.mark.parametrize("choose", [lambda *_: 1 / 0, lambda *_: services], ids=["raises", "junk"])
def test_a_bot_that_fails_logs_it_and_still_moves(bot_to_move, monkeypatch, caplog, choose):
    monkeypatch.setattr(bots, "choose_move", choose)
    run_tasks()
    assert bot_to_move() == 1
    assert "A bot failed" in caplog.text
    caplog.clear()


def test_a_bot_thinks_outside_any_transaction_and_sees_no_other_fleet(site, monkeypatch):
    guest, seen, choose = site.guest(), [], flotylla_bot.choose_move

    def watch(level, view, history, rng):
        seen.append((connection.in_atomic_block, view.boards[0].ships, history[0]))
        return choose(level, view, history, rng)

    monkeypatch.setattr(flotylla_bot, "choose_move", watch)
    guest.play(guest.create(bots=["EASY"], firstSeat=1)["match"]["id"], FLEET)
    run_tasks()
    assert seen == [(False, (), (0, "fleet"))] * 2


def test_bots_alone_wait_in_a_queue_of_their_own_and_play_to_the_end(bot_to_move):
    terms = TermsRequest(game="KOD", house_rules={"KOD": {"move_limit": 20}}).checked()
    match = services.start_match(terms=terms, players=[builtin_bot("EASY"), builtin_bot("EASY", 2)])
    tasks = take_tasks()
    assert [task.queue for task in tasks] == ["bots", "backlog"]
    tasks[1].run()
    run_tasks()
    match = type(match).objects.get(pk=match.pk)
    assert match.status == "FINISHED"
    assert_replays(match)


def test_a_review_is_refused_while_the_match_runs(site):
    id, host, _guest = shooting(site)
    (error,) = host.post(f'{{ match(id: "{id}") {{ {REVIEW} }} }}')["errors"]
    assert error["extensions"]["code"] == "WRONG_STATE"
    assert take_tasks() == []


def test_a_review_is_asked_of_a_worker_once_and_again_only_if_that_is_lost(site, clock):
    id, host, guest = shooting(site)
    host.play(id, "A1")
    guest.act("resign", id)
    take_tasks()
    assert [host.match(id, REVIEW)["review"]["ready"] for _ in range(2)] == [False, False]
    assert len(take_tasks()) == 1
    clock.advance(30)
    resend_lost_reviews()
    run_tasks()
    (shot,) = site.client().match(id, REVIEW)["review"]["moves"]
    assert (shot["number"], shot["cell"]) == (3, "A1")
    assert shot["hitChance"] == pytest.approx(0.08, abs=0.03)
    clock.advance(30)
    resend_lost_reviews()
    assert take_tasks() == []


def kod_with_bots(player, level="EASY"):
    return player.create("KOD", seats=4, bots=[level] * 3, firstSeat=1)["match"]["id"]


def test_players_take_turns_at_the_bots_however_many_matches_they_have(site):
    greedy, modest = site.guest(), site.guest()
    for _match in range(6):
        kod_with_bots(greedy)
    id = modest.create("KOD", bots=["EASY"], firstSeat=1)["match"]["id"]
    for task in take_tasks()[:2]:
        task.run()
    assert modest.match(id)["moveCount"] == 1


def test_a_match_that_its_last_person_has_left_goes_to_the_backlog(site):
    guest = site.guest()
    id = kod_with_bots(guest)
    assert [task.queue for task in take_tasks()] == ["bots"]
    guest.act("resign", id)
    assert [task.queue for task in take_tasks()] == ["backlog"]


def test_the_sweep_adds_nothing_to_a_queue_that_is_only_slow(site, clock):
    guest = site.guest()
    for _match in range(3):
        kod_with_bots(guest)
    for _sweep in range(3):
        clock.advance(4)
        sweep()
    assert len(take_tasks()) == 3


def test_a_review_that_raises_is_given_up_until_an_upgrade(site, clock, monkeypatch, caplog):
    id, host, guest = shooting(site)
    guest.act("resign", id)
    host.match(id, REVIEW)
    with monkeypatch.context() as broken:
        broken.setattr(flotylla_review, "review", lambda *_: 1 / 0)
        for _sweep in range(3):
            run_tasks()
            clock.advance(30)
            resend_lost_reviews()
    assert caplog.text.count("A review failed") == 1
    (error,) = host.post(f'{{ match(id: "{id}") {{ {REVIEW} }} }}')["errors"]
    assert error["extensions"]["rule"] == "REVIEW_FAILED"
    retry_failed()
    host.match(id, REVIEW)
    run_tasks()
    assert host.match(id, REVIEW)["review"]["ready"]
    caplog.clear()
