"""Asking to be friends, answering, and what ends a friendship."""

from dataclasses import replace
from datetime import timedelta
from functools import partial
from types import SimpleNamespace

import pytest
from django.db.models import F

from games.friends import services, signals, tasks
from games.friends.models import Friendship
from players.builtin_bots import builtin_bot
from players.models import Player
from tests.api.rest.calls import call, delete, get, post, problem, put
from tests.games.friends.calls import about, befriend, change, names, standing
from tests.games.lobby.calls import block
from tests.support.apps import App
from tests.support.client import PASSWORD, eventually
from tests.support.database import at_once
from tests.support.moderation import export, suspend

APART = ("NONE", "NONE")


@pytest.fixture
def heard():
    """Each signal that is sent, with the two names."""
    heard, kinds = [], {getattr(signals, f"friendship_{k}"): k for k in ("requested", "accepted")}

    def note(signal, by, to, **_):
        heard.append((kinds[signal], by.name, to.name))

    for signal in kinds:
        signal.connect(note)
    yield heard
    for signal in kinds:
        signal.disconnect(note)


def test_friends_are_made_by_request_and_acceptance_and_each_step_can_be_repeated(players, heard):
    ala, ola, ela, _ = players
    assert change(ola, "accept", ala) == "WRONG_STATE"
    assert [change(ala, "request", ola) for _ in range(2)] == ["SENT"] * 2
    assert change(ala, "accept", ola) == "WRONG_STATE"
    change(ela, "request", ala)
    assert standing(ala, ola) == ("SENT", "RECEIVED")
    assert names(ala, "myFriendRequests") == ["Ela", "Ola"]
    assert names(ala, "myFriendRequests(incoming: true)") == ["Ela"]
    assert names(ala, "myFriendRequests(incoming: false)") == ["Ola"]
    assert names(ala) == []

    assert [change(ola, verb, ala) for verb in ("accept", "accept", "request")] == ["FRIENDS"] * 3
    assert (names(ala), names(ola), names(ola, "myFriendRequests")) == (["Ola"], ["Ala"], [])
    assert heard == [
        ("requested", "Ala", "Ola"),
        ("requested", "Ela", "Ala"),
        ("accepted", "Ola", "Ala"),
    ]
    assert [change(ala, "end", ola) for _ in range(2)] == ["NONE"] * 2
    assert standing(ala, ola) == APART


def test_either_side_ends_a_request(players):
    ala, ola, *_ = players
    for one, other in ((ala, ola), (ola, ala)):
        change(ala, "request", ola), change(one, "end", other)
        assert standing(ala, ola) == APART
        assert change(ola, "accept", ala) == "WRONG_STATE"


def test_requests_that_cross_at_the_same_moment_make_a_friendship(players):
    ala, ola, *_ = players
    for _ in range(5):
        asks = partial(change, ala, "request", ola), partial(change, ola, "request", ala)
        assert sorted(at_once(*asks)) == ["FRIENDS", "SENT"]
        assert standing(ala, ola) == ("FRIENDS", "FRIENDS")
        change(ala, "end", ola)


def test_a_block_at_the_same_moment_wins_over_a_request(players):
    ala, ola, *_ = players
    for _ in range(5):
        change(ola, "request", ala)
        at_once(partial(change, ala, "request", ola), partial(block, ola, ala))
        assert standing(ala, ola) in (APART, ("SENT", "NONE"))
        block(ola, ala, "unblockPlayer"), change(ala, "end", ola)


def test_only_another_player_can_be_a_friend(site):
    guest, other = site.guest(), site.guest()
    bot, nobody = SimpleNamespace(id=str(builtin_bot("EASY").pk)), SimpleNamespace(id="nonsense")
    refusals = [change(guest, "request", each) for each in (guest, bot, nobody)]
    assert refusals == ["INVALID_INPUT", "INVALID_INPUT", "NOT_FOUND"]
    assert change(guest, "request", App(site, own_space=True).player()) == "NOT_FOUND"
    for viewer, seen in ((guest, guest), (guest, bot), (site.client(), guest)):
        assert set(about(viewer, seen, "friendship headToHead { wins }").values()) == {None}
    befriend(guest, other)


def test_a_token_needs_play_to_change_friendships_and_read_to_see_them(site, players):
    ala, ola, *_ = players
    befriend(ala, ola)
    reader, other = (
        site.client(post(ala, "/me/tokens", name=scope, scopes=[scope])["token"])
        for scope in ("READ", "WEBHOOKS")
    )
    assert names(reader) == ["Ola"]
    assert {change(reader, verb, ola) for verb in ("request", "accept", "end")} == {"FORBIDDEN"}
    assert problem(call(other, "GET", "/me/friends")) == (403, "FORBIDDEN")
    assert about(other, ola, "friendship") == {"friendship": None}


def test_a_block_ends_a_friendship_and_its_target_cannot_tell(players, beat, heard):
    ala, ola, ela, _ = players
    beat(ola, ala), beat(ela, ala), befriend(ala, ola, ela)
    block(ola, ala), change(ela, "end", ala)
    assert standing(ala, ola) == APART
    heard.clear()

    def tried(other):
        verbs = ("accept", "request", "request", "end", "request")
        seen = [change(ala, verb, other) for verb in verbs]
        return seen, about(ala, other, "friendship isBlocked headToHead { losses }")

    assert tried(ola) == tried(ela)
    assert names(ala, "myFriendRequests") == ["Ela", "Ola"]
    assert len(get(ala, "/me/recent-opponents")) == 2
    assert {to for _kind, _by, to in heard} == {"Ela"}
    assert names(ola, "myFriendRequests") == get(ola, "/me/recent-opponents") == []
    assert get(ola, f"/me/friends/{ala.id}")["isBlocked"]
    assert change(ola, "accept", ala) == change(ola, "request", ala) == "WRONG_STATE"
    block(ola, ala, "unblockPlayer")
    assert change(ola, "request", ala) == "FRIENDS"


def test_nobody_is_pestered_by_one_player(players, rate_limits):
    ala, ola, ela, _ = players
    for _ in range(3):
        assert change(ala, "request", ola) == change(ala, "request", ola) == "SENT"
        change(ola, "end", ala)
    assert change(ala, "request", ola) == "REPEATED_FRIEND_REQUESTS"
    assert standing(ala, ola) == APART
    befriend(ola, ala), befriend(ala, ela)


@pytest.mark.parametrize(
    "limit", ["SENT_FRIEND_REQUESTS", "NEW_FRIEND_REQUESTS", "RECEIVED_FRIEND_REQUESTS"]
)
def test_requests_are_limited(players, rate_limits, monkeypatch, limit):
    ala, ola, ela, _ = players
    monkeypatch.setattr(services, limit, replace(getattr(services, limit), limit=1))
    sender, recipient = (ela, ola) if limit.startswith("RECEIVED") else (ala, ela)
    assert change(ala, "request", ola) == change(ala, "request", ola) == "SENT"
    assert change(sender, "request", recipient) == limit
    assert standing(sender, recipient) == APART


def test_neither_side_passes_the_limit_on_friends(players, rate_limits, monkeypatch):
    ala, ola, ela, ula = players
    monkeypatch.setattr(services, "FRIENDS", replace(services.FRIENDS, limit=1))
    change(ala, "request", ela), change(ula, "request", ala), befriend(ala, ola)
    for one, other in ((ela, ala), (ala, ula)):
        refused = call(one, "PUT", f"/me/friends/{other.id}")
        assert problem(refused)[:3] == (429, "RATE_LIMITED", "FRIENDS")
    assert names(ala) == ["Ola"]


def test_an_unanswered_request_lapses_and_a_friendship_does_not(players):
    ala, ola, ela, ula = players
    befriend(ala, ola), change(ala, "request", ela)
    Friendship.objects.update(since=F("since") - timedelta(days=31))
    change(ala, "request", ula)
    tasks.forget_old_requests()
    assert (names(ala), names(ala, "myFriendRequests")) == (["Ola"], ["Ula"])
    assert standing(ala, ela) == APART


def test_only_friends_see_who_is_online_unless_it_is_hidden(players):
    ala, ola, ela, ula = players
    befriend(ala, ola, ela), change(ula, "request", ala)
    sockets = [each.socket() for each in (ola, ula)]

    def dots(path="/me/friends"):
        return [node["isOnline"] for node in get(ala, path)["nodes"]]

    eventually(lambda: dots() == [False, True])
    assert dots("/me/friend-requests") == [None]
    assert names(ala, "myFriends(online: true)") == ["Ola"]
    assert names(ala, "myFriends(online: false)") == ["Ela"]
    for hides in (True, False):
        ola.call("changePresenceSettings", "", "hidesOnline: Boolean", hidesOnline=hides)
        assert dots() == [False, not hides]
        assert names(ala, "myFriends(online: true)") == ["Ola"] * (not hides)
    sockets[0].connection.close()
    eventually(lambda: dots() == [False, False])


def test_a_suspended_player_keeps_friends_and_loses_their_requests(site):
    app = App(site)
    ala, ola, ela = (app.player(name) for name in ("Ala", "Ola", "Ela"))
    befriend(ala, ola), change(ala, "request", ela)
    suspend(app.server(), ala, until="2090-01-01T00:00:00Z")
    assert (names(ola), names(ela, "myFriendRequests")) == (["Ala"], [])
    assert change(ala, "request", ela) == "SUSPENDED"


def test_a_friend_who_is_switched_off_is_hidden_and_can_be_dropped(players):
    ala, ola, *_ = players
    befriend(ala, ola)
    Player.objects.filter(pk=ola.id).update(is_active=False)
    assert names(ala) == []
    assert change(ala, "end", ola) == "NONE"
    assert not Friendship.objects.exists()


def test_friendships_are_exported_and_deleted_with_their_player(players):
    ala, ola, ela, ula = players
    befriend(ala, ola), change(ala, "request", ela), change(ula, "request", ala)
    listed = [(each["name"], each["status"]) for each in export(ala)["friendships"]]
    assert listed == [("Ola", "FRIENDS"), ("Ela", "SENT"), ("Ula", "RECEIVED")]
    ala.call("deleteAccount", "", "password: String", password=PASSWORD)
    assert not Friendship.objects.exists()


def test_a_guests_friends_come_along_except_past_a_block(site, players):
    ala, ola, ela, ula = players
    guest, asked = site.guest("Gość"), site.guest("Jan")
    befriend(guest, ala, ola, ela, ula, asked), befriend(ala, ola)
    block(ela, ala), change(asked, "request", ala)
    assert not ala.call("mergeGuest", "", "guestToken: String!", guestToken=guest.token)["error"]
    assert (names(ala), names(ala, "myFriendRequests")) == (["Jan", "Ola", "Ula"], [])
    assert [names(each) for each in (ola, ela, ula, asked)] == [["Ala"], [], ["Ala"], ["Ala"]]


def test_friends_are_paged_by_name_in_any_case(site):
    me = site.guest()
    befriend(me, *map(site.guest, ("Cezary", "ala", "Bob", "Ala", "bob")))
    query = """query($after: String) { myFriends(first: 2, after: $after) {
        nodes { player { name } } pageInfo { hasNextPage endCursor }
    } }"""
    listed, info = [], {"hasNextPage": True, "endCursor": None}
    while info["hasNextPage"]:
        page = me.query(query, after=info["endCursor"])["myFriends"]
        in_rest = get(
            me, "/me/friends", first=2, **({"after": info["endCursor"]} if listed else {})
        )
        assert len(in_rest["nodes"]) == len(page["nodes"])
        listed += [node["player"]["name"] for node in page["nodes"]]
        info = page["pageInfo"]
    assert listed == ["ala", "Ala", "Bob", "bob", "Cezary"]


def test_rest_makes_and_ends_a_friendship(players, beat):
    ala, ola, *_ = players
    beat(ala, ola)
    assert put(ala, f"/me/friend-requests/{ola.id}")["status"] == "SENT"
    assert get(ola, "/me/friend-requests", incoming=True)["nodes"][0]["player"]["id"] == ala.id
    assert put(ola, f"/me/friends/{ala.id}")["status"] == "FRIENDS"
    assert get(ala, f"/me/friends/{ola.id}")["headToHead"] == {"wins": 1, "draws": 0, "losses": 0}
    assert get(ala, f"/me/friends/{ola.id}", game="FLOTYLLA")["headToHead"]["wins"] == 0
    assert delete(ala, f"/me/friends/{ola.id}")["status"] == "NONE"


def test_the_lists_take_as_many_statements_for_many_players_as_for_one(site, beat, count_queries):
    me = site.account("Ala")
    person = "player { name friendship headToHead { wins } statistics { rank } }"
    query = f"""{{
        myFriends {{ nodes {{ isOnline since {person} }} }}
        myFriendRequests {{ nodes {{ isOnline {person} }} }}
        myRecentOpponents {{ lastPlayedAt {person} }}
        friendsLeaderboard(game: KOD) {{ nodes {{ rank player {{ name }} }} }}
        leaderboardAroundMe(game: KOD) {{ rank player {{ name }} }}
    }}"""
    counts = []
    for names_of_friends in ("B", "CDE"):
        for name in names_of_friends:
            friend = site.account(name)
            befriend(me, friend), beat(me, friend), friend.socket()
            change(site.guest(), "request", me)
        with count_queries() as queries:
            answer = me.query(query)
        counts.append(len(queries))
    assert len(answer["myFriends"]["nodes"]) == len(answer["myRecentOpponents"]) == 4
    assert counts[0] == counts[1]


def test_a_request_that_a_block_kept_back_arrives_if_it_is_made_again(site):
    ala, ola = site.guest(), site.guest()
    put(ola, f"/me/blocks/{ala.id}"), change(ala, "request", ola)
    delete(ola, f"/me/blocks/{ala.id}")
    assert standing(ala, ola) == ("SENT", "NONE")
    change(ala, "request", ola)
    assert standing(ala, ola) == ("SENT", "RECEIVED")
