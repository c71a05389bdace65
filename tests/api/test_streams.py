"""Subscriptions have no gap and no repeat."""

import gc

import pytest
from websockets.exceptions import ConnectionClosed

from api.streams.hub import Inbox, hub
from foundation import pubsub
from games import reading, services
from games.updates import Update
from players.models import Player
from tests.support.client import FLEET, eventually
from tests.support.database import at_once
from tests.support.matches import shooting


def numbers(update):
    return [move["number"] for move in update["moves"]]


def fire(id, host, guest, row):
    for column in range(1, 11):
        for player in (host, guest):
            player.play(id, f"{row}{column}", fields="id")


def test_a_stream_opens_with_the_present_and_completes_after_the_final_change(site):
    id, host, guest = shooting(site)
    stream = site.client().follow(id)
    assert numbers(next(stream)) == []
    host.play(id, "A1")
    assert next(stream)["moves"][0]["shot"]["result"] == "HIT"
    guest.act("resign", id)
    assert [(update["match"]["status"], numbers(update)) for update in stream] == [("FINISHED", [])]


def test_a_client_that_returns_gets_exactly_the_missed_moves(site):
    id, host, guest = shooting(site)
    host.play(id, "A1"), guest.play(id, "A1")
    assert numbers(next(host.follow(id, after=1))) == [2, 3, 4]
    assert numbers(next(host.follow(id, after=4))) == []
    assert host.follow(id, after=-1).error()["field"] == "afterMove"


def test_a_match_that_is_over_gives_one_message(site):
    id, host, _guest = shooting(site)
    host.act("resign", id)
    assert [numbers(update) for update in site.client().follow(id, after=0)] == [[1, 2]]


def test_a_move_made_just_after_the_opening_snapshot_is_delivered(site, monkeypatch):
    id, host, _guest = shooting(site)
    load = reading.load_match

    def load_then_move(match_id):
        match = load(match_id)
        monkeypatch.setattr(reading, "load_match", load)
        services.play(player=Player.objects.get(pk=host.id), match_id=id, move="A1")
        return match

    monkeypatch.setattr(reading, "load_match", load_then_move)
    stream = site.client().follow(id, after=0)
    assert [numbers(next(stream)), numbers(next(stream))] == [[1, 2], [3]]


def test_readers_who_join_in_mid_play_hear_every_move_once(site):
    id, host, guest = shooting(site)

    def play():
        fire(id, host, guest, "J")
        host.act("resign", id)

    def read():
        return [n for update in site.client().follow(id, 0, "id") for n in numbers(update)]

    assert at_once(play, read, read, read)[1:] == [list(range(1, 23))] * 3


def test_moves_whose_notice_was_lost_come_with_the_next_or_from_the_database(site, monkeypatch):
    id, host, guest = shooting(site)
    stream = host.follow(id, fields="id")
    next(stream)
    with monkeypatch.context() as silence:
        silence.setattr(pubsub, "listeners", [lambda _notice: None])
        host.play(id, "A1")
        assert numbers(next(stream)) == [3]
        guest.play(id, "A1")
    host.play(id, "A2")
    heard = numbers(next(stream))
    assert heard + (numbers(next(stream)) if heard == [4] else []) == [4, 5]


def test_a_change_survives_the_trip_between_processes(site, count_queries):
    id, host, _guest = shooting(site)
    played = services.play(player=Player.objects.get(pk=host.id), match_id=id, move="A1")
    sent = Update(played.match, [played.move])
    with count_queries() as queries:
        got = Update.load(pubsub.read(bytes(16) + pubsub.encode(sent.notice())).body)
        assert got.dump() == sent.dump()
        assert got.match.position == played.match.position
    assert queries == []


def test_one_socket_stops_following_one_match_and_the_other_goes_on(site):
    (one, one_host, _), (other, other_host, _) = site.match(), site.match()
    spectator = site.client()
    socket = spectator.socket()
    first, second = (spectator.follow(id, socket=socket) for id in (one, other))
    next(first), next(second)
    first.stop()
    eventually(lambda: pubsub.topic("match", one) not in hub.inboxes)
    one_host.play(one, FLEET), other_host.play(other, FLEET)
    message = socket.receive()
    assert (message["id"], message["payload"]["data"]["matchUpdates"]["match"]["id"]) == (
        "2",
        other,
    )


def test_revoking_a_token_ends_its_streams_and_no_others(site):
    id, host, guest = site.match()
    mine, theirs = host.follow(id), guest.follow(id)
    next(mine), next(theirs)
    host.call("logOut", "")
    assert mine.error()["code"] == "UNAUTHENTICATED"
    with pytest.raises(ConnectionClosed):
        mine.socket.receive()
    guest.play(id, FLEET)
    assert numbers(next(theirs)) == [1]


def test_a_player_who_is_deactivated_with_no_notice_loses_their_streams_too(site):
    id, host, _guest = site.match()
    stream = host.follow(id)
    next(stream)
    Player.objects.filter(pk=host.id).update(is_active=False)
    assert stream.error()["code"] == "UNAUTHENTICATED"


def test_a_reader_that_stalls_holds_only_the_latest_change():
    inbox = Inbox()
    for version in (*range(1, 1000), 5):
        inbox.put(pubsub.Notice((), "a match", version))
    held = [thing for thing in gc.get_referents(inbox._notices) if isinstance(thing, pubsub.Notice)]
    assert [notice.version for notice in held] == [999]


def test_sockets_that_come_and_go_leave_nothing_behind(site):
    id, host, _guest = site.match()
    for _ in range(40):
        stream = host.follow(id, fields="id")
        next(stream)
        stream.socket.connection.close()
    eventually(lambda: not hub.inboxes)
    gc.collect()
    assert not [thing for thing in gc.get_objects() if type(thing) is Inbox]


def ids(updates):
    return [(update["match"]["id"], update["match"]["status"]) for update in updates]


def opening(stream):
    """The matches before `caughtUp`, and its `at`."""
    updates = []
    while not (update := next(stream))["caughtUp"]:
        updates.append(update)
    assert update["match"] is None
    return ids(updates), update["at"]


def test_my_matches_open_with_the_unfinished_and_then_follow_every_one(site):
    guest = site.guest()
    over, running = (guest.create("KOD", bots=["EASY"])["match"]["id"] for _ in range(2))
    guest.act("resign", over)
    stream = guest.follow_mine()
    assert opening(stream)[0] == [(running, "ACTIVE")]
    site.match()
    new = guest.create()["match"]["id"]
    assert ids([next(stream)]) == [(new, "OPEN")]
    guest.act("resign", running)
    assert ids([next(stream)]) == [(running, "FINISHED")]
    guest.act("offerRematch", over)
    assert over in dict(ids([next(stream), next(stream)]))


def test_my_matches_resume_with_exactly_the_endings_that_were_missed(site):
    guest = site.guest()
    heard, missed, running = (guest.create(bots=["EASY"])["match"]["id"] for _ in range(3))
    stream = guest.follow_mine()
    _, opened = opening(stream)
    guest.act("resign", heard)
    at = next(stream)["at"]
    guest.act("resign", missed)

    resumed, at_last = opening(guest.follow_mine(since=at))
    assert resumed == [(missed, "FINISHED"), (running, "ACTIVE")]
    assert opening(guest.follow_mine(since=at_last))[0] == [(running, "ACTIVE")]
    for since in (opened, "0001-01-01T00:00:00+14:00"):
        assert [id for id, _ in opening(guest.follow_mine(since))[0]] == [heard, missed, running]


def test_my_matches_need_a_token_and_a_time_with_an_offset(site):
    assert site.client().follow_mine().error()["code"] == "UNAUTHENTICATED"
    assert site.guest().follow_mine("2026-01-01T00:00:00").error()["field"] == "since"


def test_my_matches_hear_from_the_database_what_pubsub_lost(site, monkeypatch):
    guest = site.guest()
    stream = guest.follow_mine()
    opening(stream)
    monkeypatch.setattr(pubsub, "listeners", [lambda _notice: None])
    id = guest.create()["match"]["id"]
    assert ids([next(stream)]) == [(id, "OPEN")]


def test_my_matches_resume_with_a_rematch_offer_that_was_missed(site):
    id, host, guest = site.match()
    host.act("resign", id)
    _, at = opening(host.follow_mine())
    assert opening(host.follow_mine(at))[0] == []
    guest.act("offerRematch", id)
    assert opening(host.follow_mine(at))[0] == [(id, "FINISHED")]


def test_a_resume_that_is_cut_short_loses_no_rematch_offer(site):
    id, host, guest = site.match()
    running = host.create(bots=["EASY"])["match"]["id"]
    host.act("resign", id)
    _, at = opening(host.follow_mine())
    guest.act("offerRematch", id), host.act("resign", running)
    first = next(host.follow_mine(at))
    heard = ids([first]) + opening(host.follow_mine(first["at"]))[0]
    assert dict(heard) == {id: "FINISHED", running: "FINISHED"}


def test_my_matches_tell_my_other_devices_that_i_have_left_one(site):
    match = site.guest().create("KOD", seats=3, isPrivate=True)["match"]
    guest = site.guest()
    guest.join(code=match["inviteCode"])
    stream = guest.follow_mine()
    opening(stream)
    guest.act("leaveMatch", match["id"])
    assert next(stream)["match"]["version"] == match["version"] + 2


def test_logging_out_over_a_socket_is_answered_before_the_socket_closes(site):
    answers = site.guest().socket().subscribe("mutation { logOut { error { code } } }")
    assert list(answers) == [{"error": None}]
