"""What a match puts into its players' inboxes, and what it takes back."""

from datetime import timedelta

import pytest
from django.utils import timezone

from notifications.models import Notification
from notifications.services import reminders
from notifications.signals import notified
from notifications.tasks import sweep_reminders
from tests.games.lobby.calls import seek
from tests.notifications.calls import choose, follow_inbox, inbox, mark_read, unread, watch
from tests.support.background import run_tasks
from tests.support.client import FLEET, FLEET_CELLS, eventually
from tests.support.matches import shooting

HOUR = 3600


@pytest.fixture
def pushed():
    """The player and the kind of all that is handed to push."""
    handed = []

    def hear(notifications, **_signal):
        handed.extend((str(each.player_id), each.kind) for each in notifications)

    notified.connect(hear)
    yield handed
    notified.disconnect(hear)


def kod(site, **options):
    """Both have moved, and seat 0 is on turn."""
    id, ala, ola = site.match("KOD", **options)
    ala.first_move(id), ola.first_move(id)
    return id, ala, ola


def test_a_start_is_one_notification_and_none_for_whoever_started_it(site, pushed):
    ala, ola = site.guest("Ala"), site.guest("Ola")
    id = ala.create("KOD", firstSeat=0)["match"]["id"]
    ola.join(id)
    (told,) = inbox(ala)
    assert (told["kind"], told["link"]) == ("MATCH_STARTED", f"/matches/{id}/")
    assert told["text"] == "Kod with Ola (guest) · your move"
    assert inbox(ola) == []
    assert pushed == [(ala.id, "MATCH_STARTED")]


def test_quick_pairing_tells_only_the_one_who_waited(site):
    ala, ola = site.guest(), site.guest()
    seek(ala), seek(ola)
    assert (unread(ala), unread(ola)) == (["MATCH_STARTED"], [])


def test_a_turn_replaces_the_one_before_and_a_move_settles_it(site):
    id, ala, ola = kod(site)
    assert (unread(ala), unread(ola)) == (["YOUR_TURN"], [])
    (earlier,) = inbox(ola)
    ala.first_move(id)
    assert (unread(ala), unread(ola)) == ([], ["YOUR_TURN"])
    assert len(inbox(ola)) == 1
    assert mark_read(ola, ids=[earlier["id"]])["unreadCount"] == 1


def test_the_end_is_told_to_all_but_whoever_ended_it(site):
    id, ala, ola = kod(site)
    ala.act("resign", id)
    assert unread(ala) == []
    assert [(n["kind"], n["title"]) for n in inbox(ola)] == [("MATCH_FINISHED", "You won")]


def test_a_seat_that_leaves_a_larger_table_is_no_longer_called(site):
    id, first, second, _third = site.match("KOD", seats=3)
    first.act("resign", id)
    assert (unread(first), unread(second)) == ([], ["YOUR_TURN"])


def test_the_servers_bots_get_nothing(site):
    ala = site.guest()
    id = ala.create("KOD", bots=["EASY"], firstSeat=1)["match"]["id"]
    assert inbox(ala) == []
    run_tasks()
    assert [n["text"] for n in inbox(ala)] == ["Kod with Easy bot"]
    ala.act("resign", id)
    assert {str(n.player_id) for n in Notification.objects.all()} == {ala.id}


def test_a_watched_move_touches_no_inbox(site, count_queries, pushed):
    id, ala, ola = kod(site)
    watch(ala, id), watch(ola, id)
    ala.first_move(id)
    pushed.clear()
    with count_queries() as queries:
        ola.first_move(id), ala.first_move(id)
    assert sum("games_move" in sql and "INSERT" in sql for sql in queries) == 2
    assert [sql for sql in queries if "notifications_" in sql or "advisory" in sql] == []
    assert unread(ala) == unread(ola) == pushed == []


def test_a_watcher_gets_the_end_in_the_inbox_but_no_push(site, pushed):
    id, ala, ola = kod(site)
    watch(ola, id)
    pushed.clear()
    ala.act("resign", id)
    assert (unread(ola), pushed) == (["MATCH_FINISHED"], [])
    assert mark_read(ola, matchId=id)["unreadCount"] == 0


def test_a_player_who_stops_watching_on_turn_is_told_then(site, pushed, monkeypatch):
    monkeypatch.setattr("api.streams.presence.GRACE_SECONDS", 0.05)
    id, ala, ola = kod(site)
    stream = watch(ola, id)
    ala.first_move(id)
    pushed.clear()
    assert not reminders.has_work(timezone.now() + timedelta(minutes=1))
    stream.stop()
    eventually(lambda: ola.query("{ myUnreadCount }")["myUnreadCount"])
    assert (unread(ola), pushed) == (["YOUR_TURN"], [(ola.id, "YOUR_TURN")])


def test_a_turn_of_ones_own_making_is_told_once_if_it_is_left_lying(site, clock, pushed):
    id, ala, _ola = site.match("KOD", firstSeat=1)
    pushed.clear()
    sweep_reminders()
    assert pushed == []
    clock.advance(30)
    assert reminders.has_work(clock.now())
    sweep_reminders(), sweep_reminders()
    assert [kind for _player, kind in pushed] == ["YOUR_TURN"]
    assert not reminders.has_work(clock.now() + timedelta(minutes=1))
    assert ala.match(id, "version")["version"] == 2


def test_a_draw_offer_counts_only_while_it_stands(site, clock, pushed):
    id, ala, ola = kod(site)
    pushed.clear()
    for _again in range(2):
        ola.act("offerDraw", id)
        assert (unread(ala), unread(ola)) == (["DRAW_OFFERED"], [])
        ola.act("declineDraw", id)
        clock.advance(30), sweep_reminders()
        assert unread(ala) == ["YOUR_TURN"]
    assert pushed == [(ala.id, "DRAW_OFFERED")]


def test_a_turn_that_is_switched_off_leaves_an_offer_in_the_inbox(site):
    id, ala, ola = kod(site)
    choose(ola, "YOUR_TURN", inbox=False, push=False)
    ala.act("offerDraw", id), ala.first_move(id)
    assert unread(ola) == ["DRAW_OFFERED"]


@pytest.mark.parametrize("in_inbox", [True, False])
def test_an_offer_that_is_not_pushed_leaves_the_turn_to_be_pushed(site, in_inbox):
    id, ala, ola = kod(site)
    choose(ola, "DRAW_OFFERED", inbox=in_inbox, push=False)
    ala.first_move(id)
    turn = inbox(ola)
    ala.act("offerDraw", id)
    assert (inbox(ola), unread(ola)) == (turn, ["YOUR_TURN"])


def test_a_watchers_move_settles_the_offer_that_it_declines(site):
    id, ala, ola = kod(site)
    watch(ola, id)
    ala.first_move(id), ala.act("offerDraw", id)
    assert unread(ola) == ["DRAW_OFFERED"]
    ola.first_move(id)
    assert unread(ola) == []


def test_a_rematch_offer_is_settled_by_its_answer(site):
    id, ala, ola = kod(site)
    ala.act("resign", id), ala.act("offerRematch", id)
    assert unread(ola) == ["REMATCH_OFFERED"]
    rematch = ola.act("offerRematch", id)["match"]["rematchId"]
    assert unread(ola) == []
    assert (inbox(ala)[0]["kind"], inbox(ala)[0]["matchId"]) == ("MATCH_STARTED", rematch)


def test_a_rematch_offer_lapses(site, clock):
    id, ala, ola = kod(site, clock={"perMoveSeconds": 60})
    ala.act("resign", id), ala.act("offerRematch", id)
    clock.advance(590), sweep_reminders()
    assert unread(ola) == ["REMATCH_OFFERED"]
    clock.advance(20), sweep_reminders()
    assert unread(ola) == []


@pytest.mark.parametrize(("hours", "low"), [(72, 12), (24, 3), (4, 0.5)])
def test_low_time_is_told_once_in_a_turn(site, clock, pushed, hours, low):
    id, ala, ola = kod(site, clock={"perMoveSeconds": hours * HOUR})
    for player in (ala, ola, ala):
        pushed.clear()
        clock.advance((hours - low) * HOUR - 120)
        assert not reminders.has_work(clock.now() + timedelta(minutes=1))
        clock.advance(130)
        sweep_reminders(), sweep_reminders()
        assert (unread(player), pushed) == (["TIME_LOW"], [(player.id, "TIME_LOW")])
        assert not reminders.has_work(clock.now() + timedelta(minutes=1))
        player.first_move(id)
        assert unread(player) == []


def test_a_live_game_gets_no_warning_and_a_timeout_tells_both(site, clock):
    id, ala, ola = kod(site, clock={"perMoveSeconds": 60})
    clock.advance(55), sweep_reminders()
    assert unread(ala) == ["YOUR_TURN"]
    clock.advance(10)
    assert ala.act("offerDraw", id)["error"]
    assert [inbox(each)[0]["title"] for each in (ala, ola)] == ["You lost", "You won"]


def test_each_channel_can_be_switched_off_alone(site, pushed):
    id, ala, ola = kod(site)
    assert choose(ola, "YOUR_TURN", inbox=False) == {
        "kind": "YOUR_TURN",
        "inbox": False,
        "push": True,
    }
    choose(ala, "YOUR_TURN", push=False)
    pushed.clear()
    ala.first_move(id)
    assert inbox(ola) == unread(ola) == []
    ola.first_move(id)
    assert (unread(ala), pushed) == (["YOUR_TURN"], [(ola.id, "YOUR_TURN")])


def test_a_first_turn_is_told_to_one_who_wants_turns_but_not_starts(site):
    ala = site.guest()
    choose(ala, "MATCH_STARTED", inbox=False, push=False)
    for first in (0, 1):
        site.guest().join(ala.create("KOD", firstSeat=first)["match"]["id"])
    assert unread(ala) == ["MATCH_STARTED"]


def test_nothing_in_an_inbox_gives_a_move_away(site):
    id, ala, ola = shooting(site, isPrivate=True)
    stream = follow_inbox(ola, since="2000-01-01T00:00:00Z")
    ala.play(id, "J10")
    said = f"{next(stream)} {inbox(ola)} {inbox(ala)}"
    assert "YOUR_TURN" in said
    assert not any(secret in said for secret in (FLEET, "J10", *FLEET_CELLS))
