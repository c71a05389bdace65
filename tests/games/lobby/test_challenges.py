"""Challenging a named player."""

from functools import partial

import pytest
from django.db import connection

from games.lobby.models import Challenge
from games.lobby.signals import challenge_sent
from games.lobby.tasks import forget_settled, sweep_lobby
from games.models import Match
from players.builtin_bots import builtin_bot
from tests.games.lobby.calls import answer, challenge, names, status
from tests.support.database import at_once


@pytest.fixture
def id(ala, ola):
    return challenge(ala, ola)["challenge"]["id"]


def test_accepting_starts_a_match_on_the_challengers_terms(ala, ola):
    terms = {"firstSeat": 1, "isPrivate": True, "clock": {"perMoveSeconds": 60}}
    sent = challenge(ala, opponentName=" OLA ", **terms)["challenge"]
    accepted = answer(ola, "accept", sent["id"])
    match = accepted["match"]
    assert {name: match[name] for name in terms} == terms
    assert (match["status"], match["mySeat"], names(match)) == ("ACTIVE", 1, ["Ala", "Ola"])
    assert accepted["challenge"] == {**sent, "status": "ACCEPTED", "matchId": match["id"]}


@pytest.mark.parametrize(
    ("verb", "settled"), [("accept", "ACCEPTED"), ("decline", "DECLINED"), ("cancel", "CANCELLED")]
)
def test_the_first_answer_stands_and_repeating_it_is_harmless(ala, ola, id, verb, settled):
    whose = {"accept": ola, "decline": ola, "cancel": ala}
    first = answer(whose[verb], verb, id)
    assert first["challenge"]["status"] == settled
    assert answer(whose[verb], verb, id) == first
    for other in whose.keys() - {verb}:
        error = answer(whose[other], other, id)["error"]
        assert error["code"] == "WRONG_STATE"
        assert settled.lower() in error["message"]


def test_each_side_has_its_own_answers(ala, ola, id):
    for client, verb in ((ala, "accept"), (ala, "decline"), (ola, "cancel")):
        assert answer(client, verb, id)["error"]["code"] == "FORBIDDEN"
    assert status(ala, "challenge", id) == "PENDING"


def test_to_anyone_else_a_challenge_does_not_exist(site, id):
    stranger = site.guest()
    assert status(stranger, "challenge", id) is None
    for verb in ("accept", "decline", "cancel"):
        assert answer(stranger, verb, id) == answer(stranger, verb, "nonsense")
        assert answer(stranger, verb, id)["error"]["code"] == "NOT_FOUND"


def test_pending_challenges_are_listed_newest_first_and_by_direction(ala, ola, id):
    answer(ola, "decline", challenge(ala, ola)["challenge"]["id"])
    received = challenge(ola, ala)["challenge"]["id"]
    query = "query($incoming: Boolean) { myChallenges(incoming: $incoming) { nodes { id } } }"
    for incoming, ids in ((None, [received, id]), (True, [received]), (False, [id])):
        listed = ala.query(query, incoming=incoming)["myChallenges"]["nodes"]
        assert [node["id"] for node in listed] == ids


def test_a_challenge_expires_on_time_with_or_without_the_sweep(clock, ala, ola):
    id = challenge(ala, ola, waitSeconds=60)["challenge"]["id"]
    clock.advance(59)
    sweep_lobby()
    assert status(ola, "challenge", id) == "PENDING"
    clock.advance(1)
    assert answer(ola, "accept", id)["error"]["message"] == "The challenge has expired."
    sweep_lobby()
    assert status(ola, "challenge", id) == "EXPIRED"


def test_a_settled_challenge_is_forgotten_after_its_key(clock, ala, ola, id):
    answer(ola, "decline", id)
    pending = challenge(ala, ola, waitSeconds=14 * 86400)["challenge"]["id"]
    for days, kept in ((8, "DECLINED"), (2, None)):
        clock.advance(days * 86400)
        forget_settled()
        assert status(ala, "challenge", id) == kept
    assert status(ala, "challenge", pending) == "PENDING"


@pytest.mark.parametrize(
    ("options", "code", "field"),
    [
        ({}, "INVALID_INPUT", "opponentId"),
        ({"opponentId": "x", "opponentName": "Ola"}, "INVALID_INPUT", "opponentName"),
        ({"opponentId": "x\0"}, "NOT_FOUND", "opponentId"),
        ({"opponentName": "Nobody"}, "NOT_FOUND", "opponentName"),
        ({"opponentName": "O\0la"}, "INVALID_INPUT", "opponentName"),
        ({"opponentName": "Ala"}, "INVALID_INPUT", "opponentName"),
        ({"opponentName": "Ola", "firstSeat": 2}, "INVALID_INPUT", "firstSeat"),
        ({"opponentName": "Ola", "waitSeconds": 0}, "INVALID_INPUT", "waitSeconds"),
        ({"opponentName": "Ola", "clock": {"perMoveSeconds": 0}}, "INVALID_INPUT", "clock"),
    ],
)
def test_bad_input_is_refused_by_name(ala, ola, options, code, field):
    error = challenge(ala, **options)["error"]
    assert (error["code"], error["field"]) == (code, field)
    assert not Challenge.objects.exists()


def test_the_servers_bots_take_no_challenges(ala):
    error = challenge(ala, opponentId=str(builtin_bot("EASY").pk))["error"]
    assert "Create a match" in error["message"]


def test_a_key_makes_one_challenge(ala, ola):
    first, second = at_once(*[partial(challenge, ala, ola, key="k")] * 2)
    assert first == second
    assert Challenge.objects.count() == 1
    assert challenge(ala, ola, key="k", isPrivate=True)["error"]["code"] == "KEY_REUSED"


def test_accepting_from_several_devices_at_once_makes_one_match(ola, id):
    answers = at_once(*[partial(answer, ola, "accept", id)] * 5)
    assert {one["match"]["id"] for one in answers} == {str(Match.objects.get().pk)}


def test_of_accepting_and_cancelling_at_once_one_wins(ala, ola, id):
    accepted, cancelled = at_once(
        partial(answer, ola, "accept", id), partial(answer, ala, "cancel", id)
    )
    assert (accepted["error"] is None) == (cancelled["error"] is not None) == Match.objects.exists()


def test_unanswered_challenges_have_a_quota(rate_limits, ala, ola):
    ids = [challenge(ala, ola)["challenge"]["id"] for _ in range(20)]
    assert challenge(ala, ola)["error"]["rule"] == "PENDING_CHALLENGES"
    answer(ala, "cancel", ids[0])
    assert challenge(ala, ola)["error"] is None


def test_the_layers_above_hear_of_a_challenge_once_and_inside_its_transaction(ala, ola):
    heard = []

    def hear(challenge, **_):
        heard.append((challenge.opponent.name, connection.in_atomic_block))

    challenge_sent.connect(hear)
    try:
        challenge(ala, ola, key="k"), challenge(ala, ola, key="k")
    finally:
        challenge_sent.disconnect(hear)
    assert heard == [("Ola", True)]


def test_a_refusal_is_in_the_clients_language(ala):
    ala.headers["Accept-Language"] = "pl"
    assert challenge(ala, ala)["error"]["message"].startswith("Nie możesz wyzwać siebie.")
