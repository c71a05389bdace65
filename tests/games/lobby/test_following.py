"""Learning live of a challenge or a pairing."""

from foundation import pubsub
from tests.games.lobby.calls import answer, challenge, follow, seek

CAUGHT_UP = {"caughtUp": True, "challenge": None, "seek": None}


def test_the_stream_opens_with_what_is_pending(ala, ola):
    answer(ala, "decline", challenge(ola, ala)["challenge"]["id"])
    received, sought = challenge(ola, ala)["challenge"], seek(ala)["seek"]
    stream = follow(ala)
    assert next(stream)["challenge"] == received
    assert next(stream)["seek"] == sought
    assert next(stream) == CAUGHT_UP


def test_both_sides_and_nobody_else_follow_a_challenge(site, ala, ola):
    stranger = site.guest()
    *streams, strangers = map(follow, (ala, ola, stranger))
    assert [next(stream) for stream in (*streams, strangers)] == [CAUGHT_UP] * 3
    sent = challenge(ala, ola)["challenge"]
    assert [next(stream)["challenge"] for stream in streams] == [sent] * 2
    accepted = answer(ola, "accept", sent["id"])["challenge"]
    assert [next(stream)["challenge"] for stream in streams] == [accepted] * 2
    own = seek(stranger)["seek"]
    assert next(strangers)["seek"] == own


def test_a_seeker_learns_of_the_match_on_either_stream(ala, ola):
    seek(ala)
    lobby, matches = follow(ala), ala.follow_mine()
    next(lobby), next(lobby), next(matches)
    id = seek(ola)["match"]["id"]
    assert next(lobby)["seek"]["matchId"] == next(matches)["match"]["id"] == id


def test_a_lost_notice_is_made_up_for_without_bringing_up_the_past(ala, ola, monkeypatch):
    answer(ala, "decline", challenge(ola, ala)["challenge"]["id"])
    stream = follow(ala)
    assert next(stream) == CAUGHT_UP
    monkeypatch.setattr(pubsub, "publish", lambda notice: None)
    sent = challenge(ola, ala)["challenge"]
    assert next(stream)["challenge"] == sent


def test_following_needs_a_token(site):
    assert follow(site.client()).error()["code"] == "UNAUTHENTICATED"
