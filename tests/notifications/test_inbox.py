"""Reading an inbox, following it, and what becomes of it."""

import threading
from uuid import UUID, uuid4

import pytest
from django.db import transaction

from notifications import stamps
from notifications.models import Kind, Notification, Setting
from notifications.services import clearing
from notifications.services.inbox import send
from notifications.tasks import clear_inboxes
from players.models import Player
from tests.api.rest.calls import listen
from tests.games.lobby.calls import challenge
from tests.notifications.calls import choose, follow_inbox, inbox, mark_read, unread
from tests.players.calls import cause, do
from tests.support.client import PASSWORD
from tests.support.database import at_once


def tell(client, count=1):
    player = Player.objects.get(pk=client.id)
    rows = [
        Notification(
            player=player, topic=f"match:{id}", match_id=id, kind=Kind.YOUR_TURN, game="KOD"
        )
        for id in (uuid4() for _ in range(count))
    ]
    with transaction.atomic():
        send(rows)
    return [str(row.pk) for row in rows]


def opening(stream):
    """The ids of its notifications, and its `caughtUp` message."""
    ids = []
    while not (update := next(stream))["caughtUp"]:
        ids.append(update["notification"]["id"])
    return ids, update


def test_words_follow_the_readers_language_and_the_other_players_name(site):
    ala, ola = site.account("Ala"), site.guest()
    challenge(ala, ola)
    do(ala, "changeName", name="Alicja")
    polish = ola.request("GET", "/api/v1/me/notifications", headers={"Accept-Language": "pl"})
    assert polish.json()["nodes"][0]["text"] == "Alicja wyzywa cię na partię: Kod."
    do(ala, "deleteAccount", password=PASSWORD)
    assert inbox(ola, "text isRead") == [
        {"text": "Deleted player challenges you to Kod.", "isRead": True}
    ]


def test_a_page_takes_as_many_statements_however_long(site, count_queries):
    ola, counts = site.guest(), []
    for more in (1, 5):
        for _ in range(more):
            challenge(site.guest(), ola)
        with count_queries() as queries:
            inbox(ola), inbox(ola, "text"), ola.request("GET", "/api/v1/me/notifications")
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_only_ones_own_are_marked_and_only_with_the_scope_to_play(site):
    ala, ola = site.account("Ala"), site.guest()
    (first, _second), (theirs,) = tell(ala, 2), tell(ola)
    reader = site.client(do(ala, "createToken", name="Widget", scopes=["READ"])["token"])
    assert mark_read(reader)["error"]["code"] == "FORBIDDEN"
    assert cause(mark_read(ala, ids=[first] * 501)) == ("INVALID_INPUT", "ids")
    assert mark_read(ala, ids=[])["unreadCount"] == 2
    assert mark_read(ala, matchId="nonsense")["unreadCount"] == 2
    assert mark_read(ala, ids=[first, theirs, "nonsense"])["unreadCount"] == 1
    assert mark_read(ala)["unreadCount"] == 0
    assert len(unread(ola)) == 1


def test_rest_has_the_same_inbox(site):
    ala = site.guest()
    first, second = tell(ala) + tell(ala)

    def ask(method, path, **options):
        return ala.request(method, f"/api/v1/me/{path}", **options)

    with listen(ala, "/me/notifications/events") as events:
        assert next(events)["unreadCount"] == 2
        assert ask("POST", "notifications/read", json={"ids": [first]}).json() == {"unreadCount": 1}
        assert next(events)["notification"]["isRead"]
    assert [n["id"] for n in ask("GET", "notifications?unread=true").json()["nodes"]] == [second]
    assert ask("GET", "notifications/unread-count").json() == {"unreadCount": 1}
    ask("PATCH", "notification-settings/TIME_LOW", json={"push": False})
    off = [each["kind"] for each in ask("GET", "notification-settings").json() if not each["push"]]
    assert off == ["TIME_LOW"]
    assert ask("PATCH", "notification-settings/GOSSIP", json={"push": False}).is_client_error


def test_a_second_tab_hears_what_comes_and_what_is_read(site):
    ala = site.guest()
    tell(ala)
    stream = follow_inbox(ala)
    ids, caught_up = opening(stream)
    assert (ids, caught_up["unreadCount"]) == ([], 1)
    (id,) = tell(ala)
    came = next(stream)
    assert (came["notification"]["id"], came["unreadCount"]) == (id, 2)
    mark_read(ala)
    read = [next(stream), next(stream)]
    assert [(each["notification"]["isRead"], each["unreadCount"]) for each in read] == [
        (True, 0)
    ] * 2


def test_a_stream_resumes_with_no_gap_and_no_repeat(site):
    ala = site.guest()
    stream = follow_inbox(ala)
    opening(stream)
    tell(ala), next(stream)
    together = tell(ala, 2)
    halfway, whole = next(stream)["at"], next(stream)["at"]
    missed = tell(ala)
    assert opening(follow_inbox(ala, whole))[0] == missed
    assert set(opening(follow_inbox(ala, halfway))[0]) == {*together, *missed}
    assert follow_inbox(ala, "2030-01-01T00:00:00").error()["code"] == "INVALID_INPUT"


def test_a_change_that_commits_late_is_not_overtaken(site):
    ala = site.guest()
    stream = follow_inbox(ala)
    opening(stream)
    stamped, overtaken = threading.Event(), threading.Event()

    def slow():
        with transaction.atomic():
            ids = tell(ala)
            stamped.set()
            overtaken.wait(0.5)  # on SQLite, the other has to wait for this one
            threading.Event().wait(0.2)
        return ids

    def quick():
        stamped.wait()
        ids = tell(ala)
        overtaken.set()
        return ids

    (first,), (second,) = at_once(slow, quick)
    assert [next(stream)["notification"]["id"] for _ in range(2)] == [first, second]


@pytest.mark.services
def test_a_reader_that_waits_for_one_writer_holds_up_no_other(site):
    ala = site.guest()
    stamped, written = threading.Event(), threading.Event()

    def slow():
        with transaction.atomic():
            tell(ala), stamped.set()
            return written.wait(30)

    def read():
        stamped.wait()
        stamps.settled(UUID(ala.id))

    def quick():
        stamped.wait(), threading.Event().wait(0.2)
        tell(ala), written.set()

    assert at_once(slow, read, quick)[0]


def test_a_lost_notice_is_made_up_for(site, monkeypatch):
    ala = site.guest()
    stream = follow_inbox(ala)
    opening(stream)
    monkeypatch.setattr("foundation.pubsub.send", lambda _notice: None)
    assert tell(ala) == [next(stream)["notification"]["id"]]


def test_a_kind_that_is_switched_off_still_takes_the_earlier_one_away(site):
    id, ala, ola = site.match("KOD")
    choose(ala, "MATCH_FINISHED", inbox=False)
    stream = follow_inbox(ala)
    assert opening(stream)[1]["unreadCount"] == 1
    ola.act("resign", id)
    update = next(stream)
    assert (update["notification"], update["unreadCount"]) == (None, 0)


def test_an_inbox_is_bounded_in_size_and_in_age(site, clock):
    ala = site.guest()
    oldest = tell(ala)
    mark_read(ala, ids=tell(ala, clearing.MOST_KEPT + 300))
    clear_inboxes()
    assert Notification.objects.count() == clearing.MOST_KEPT
    assert Notification.objects.filter(pk__in=oldest, is_read=False).exists()
    clock.advance(31 * 24 * 3600)
    fresh = tell(ala)
    clear_inboxes()
    assert [each["id"] for each in inbox(ala)] == fresh


@pytest.mark.parametrize("leaves", [False, True])
def test_an_inbox_is_merged_exported_and_erased_with_its_player(site, leaves):
    id, guest, _other = site.match("KOD")
    choose(guest, "TIME_LOW", push=False)
    ala = site.account("Ala")
    do(ala, "mergeGuest", guestToken=guest.token)
    if leaves:
        do(ala, "deleteAccount", password=PASSWORD)
        assert not Notification.objects.filter(player__in=[ala.id, guest.id]).exists()
        assert not Setting.objects.exists()
    else:
        data = ala.request("GET", "/api/v1/me/data").json()
        assert [each["link"] for each in data["notifications"]] == [f"/matches/{id}/"]
        assert {"kind": "TIME_LOW", "inbox": True, "push": False} in data["notificationSettings"]
