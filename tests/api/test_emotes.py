"""Emotes, muting them, and the settings of presence."""

import pytest

from api.streams.hub import hub
from foundation import pubsub
from games.emotes import sending, tasks
from games.emotes.models import MutedMatch
from players.models import Player
from tests.api.rest.calls import call, delete, get, listen, patch, post, problem, put
from tests.support.apps import App
from tests.support.client import eventually
from tests.support.moderation import export, suspend

SETTINGS = "settings { hidesOnline mutesEmotes mutedMatchIds }"
FOLLOW = "subscription($id: ID!) { matchEmotes(matchId: $id) { seat emote symbol text sentAt } }"


def send(client, id, emote="HELLO"):
    """The code of the error, if any."""
    types = "matchId: ID!, emote: Emote!"
    error = client.call("sendEmote", "done", types, matchId=id, emote=emote)["error"]
    return error and error["code"]


def follow(client, id):
    """It has no opening message, so this waits until the server listens."""

    def readers():
        return len(hub.inboxes.get(pubsub.topic("emotes", id), ()))

    before, stream = readers(), client.socket().subscribe(FOLLOW, id=id)
    eventually(lambda: readers() > before)
    return stream


def heard(stream):
    sent = next(stream)
    return sent["seat"], sent["emote"]


def change(client, **settings):
    types = "hidesOnline: Boolean, mutesEmotes: Boolean"
    return client.call("changePresenceSettings", SETTINGS, types, **settings)["settings"]


def mute(client, id, mutation="muteMatch"):
    return client.call(mutation, SETTINGS, "matchId: ID!", matchId=id)["settings"]


def test_the_set_is_the_same_in_both_apis_and_translated(site):
    english = site.client().query("{ emotes { emote symbol text } }")["emotes"]
    polish = call(site.client(), "GET", "/emotes", headers={"Accept-Language": "pl"}).json()
    assert get(site.client(), "/emotes") == english
    assert len({each["text"] for each in english + polish}) == 2 * len(english) == 14


def test_players_and_spectators_get_each_emote_in_their_own_language(site):
    id, host, guest = site.match()
    guest.headers["Accept-Language"] = "pl"
    streams = [follow(client, id) for client in (host, guest, site.client())]
    for _twice in range(2):
        assert send(guest, id, "GOOD_LUCK") is None
    for _twice in range(2):
        assert [(sent["seat"], sent["text"]) for sent in map(next, streams)] == [
            (1, "Good luck!"),
            (1, "Powodzenia!"),
            (1, "Good luck!"),
        ]


def test_over_rest_a_repeat_with_a_key_is_sent_once(site):
    id, host, guest = site.match()
    path = f"/matches/{id}/emotes"
    with listen(guest, f"{path}/events") as events:
        assert events.block() == {"": "keep-alive"}
        for _twice in range(2):
            call(host, "POST", path, {"emote": "OOPS"}, headers={"Idempotency-Key": "once"})
        post(host, path, emote="THANKS")
        assert [next(events)["emote"], next(events)["emote"]] == ["OOPS", "THANKS"]
    assert problem(call(host, "POST", path, {"emote": "you are slow"}))[1] == "INVALID_INPUT"


def test_only_a_player_sends_and_only_who_sees_the_match_follows(site):
    (public, *_), (private, *_), stranger = site.match(), site.match(isPrivate=True), site.guest()
    assert [send(stranger, public), send(stranger, private)] == ["FORBIDDEN", "NOT_FOUND"]
    assert send(site.client(), public) == "UNAUTHENTICATED"
    assert stranger.socket().subscribe(FOLLOW, id=private).error()["code"] == "NOT_FOUND"


def test_who_leaves_a_private_table_hears_no_more(site):
    host, guest = site.guest(), site.guest()
    match = host.create("KOD", seats=3, isPrivate=True)["match"]
    guest.join(code=match["inviteCode"])
    stream = follow(guest, match["id"])
    assert guest.call("leaveMatch", "", "matchId: ID!", matchId=match["id"])["error"] is None
    send(host, match["id"])
    assert stream.error()["code"] == "NOT_FOUND"


def test_a_suspended_player_cannot_send(site):
    app = App(site)
    player = app.player()
    id = player.create(bots=["EASY"])["match"]["id"]
    assert send(player, id) is None
    suspend(app.server(), player)
    assert send(player, id) == "FORBIDDEN"


def test_they_outlive_the_match_by_ten_minutes(site, clock):
    id, host, guest = site.match()
    stream = follow(host, id)
    mute(guest, id)
    guest.act("resign", id)
    clock.advance(590)
    assert send(guest, id, "GOOD_GAME") is None
    assert heard(stream) == (1, "GOOD_GAME")
    tasks.forget_spent_mutes()
    assert MutedMatch.objects.exists()

    clock.advance(20)
    assert send(guest, id) == "WRONG_STATE"
    assert list(stream) == list(host.socket().subscribe(FOLLOW, id=id)) == []
    tasks.forget_spent_mutes()
    assert not MutedMatch.objects.exists()


def test_too_many_are_refused_and_not_sent(site, settings, monkeypatch):
    id, host, guest = site.match()
    stream = follow(guest, id)
    settings.RATE_LIMITS = True
    monkeypatch.setattr("foundation.rates._now", lambda: 0)
    limit = sending.EMOTES.limit
    assert [send(host, id) for _ in range(limit + 1)] == [None] * limit + ["RATE_LIMITED"]
    assert send(guest, id, "OOPS") is None
    assert [heard(stream) for _ in range(limit + 1)] == [(0, "HELLO")] * limit + [(1, "OOPS")]


@pytest.mark.parametrize("way", ["mutes all", "mutes the match", "blocks", "is blocked"])
def test_a_mute_or_a_block_holds_at_once_and_the_sender_cannot_tell(site, way):
    id, host, guest = site.match()
    own, other = follow(host, id), follow(guest, id)

    def keep_apart(is_on):
        if way == "mutes all":
            return change(guest, mutesEmotes=is_on)
        if way == "mutes the match":
            return mute(guest, id, "muteMatch" if is_on else "unmuteMatch")
        by, whom = (guest, host) if way == "blocks" else (host, guest)
        return (put if is_on else delete)(by, f"/me/blocks/{whom.id}")

    keep_apart(True)
    assert send(host, id) is None
    assert heard(own) == (0, "HELLO")
    send(guest, id, "THINKING")
    assert heard(other) == (1, "THINKING")
    keep_apart(False)
    send(host, id, "THANKS")
    assert heard(other) == (0, "THANKS")


def test_a_setting_that_is_left_out_stays(site):
    id, host, _guest = site.match()
    assert change(host) == {"hidesOnline": False, "mutesEmotes": False, "mutedMatchIds": []}
    change(host, hidesOnline=True), patch(host, "/me/presence-settings", mutesEmotes=True)
    assert put(host, f"/me/muted-matches/{id}") == mute(host, id)
    expected = {"hidesOnline": True, "mutesEmotes": True, "mutedMatchIds": [id]}
    assert get(host, "/me/presence-settings") == expected
    assert delete(host, f"/me/muted-matches/{id}")["mutedMatchIds"] == []


def test_settings_are_exported_merged_and_erased(site):
    (id, guest, _other), account = site.match(), site.account("Ala")
    change(guest, hidesOnline=True), mute(guest, id), change(account, mutesEmotes=True)
    post(account, "/me/merge-guest", guestToken=guest.token)
    data = export(account)
    assert data["presenceSettings"] == {"hidesOnline": True, "mutesEmotes": True}
    assert data["mutedMatchIds"] == [id]
    assert list(MutedMatch.objects.values_list("player__name", flat=True)) == ["Ala"]
    assert not Player.objects.get(pk=guest.id).hides_online
