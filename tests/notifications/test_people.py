"""Challenges, friends and tournaments in the inbox."""

import pytest

from games.lobby.tasks import sweep_lobby
from tests.games.lobby.calls import answer, block, challenge
from tests.notifications.calls import befriend, inbox, mark_read, unread
from tests.support.background import run_tasks
from tests.tournaments.event import Event

RESULT = "TOURNAMENT_GAME_FINISHED"


def titles(client):
    return [each["title"] for each in inbox(client)]


@pytest.mark.parametrize(
    ("verb", "title"),
    [("accept", "Your challenge was accepted"), ("decline", "Your challenge was declined")],
)
def test_a_challenge_and_its_answer_are_one_notification_each(site, verb, title):
    ala, ola = site.account("Ala"), site.account("Ola")
    id = challenge(ala, ola, firstSeat=0)["challenge"]["id"]
    assert [(n["text"], n["challengeId"]) for n in inbox(ola)] == [
        ("Ala challenges you to Kod.", id)
    ]
    match_id = answer(ola, verb, id)["challenge"]["matchId"]
    answer(ola, verb, id)
    assert [(n["title"], n["matchId"]) for n in inbox(ala)] == [(title, match_id)]
    assert (unread(ala), unread(ola)) == (["CHALLENGE_ANSWERED"], [])


@pytest.mark.parametrize("ending", ["cancelled", "expired", "blocked"])
def test_a_challenge_that_is_gone_stops_counting(site, clock, ending):
    ala, ola = site.guest(), site.guest()
    id = challenge(ala, ola, waitSeconds=10)["challenge"]["id"]
    assert unread(ola) == ["CHALLENGE"]
    {
        "cancelled": lambda: answer(ala, "cancel", id),
        "expired": lambda: (clock.advance(11), sweep_lobby()),
        "blocked": lambda: block(ala, ola),
    }[ending]()
    assert unread(ola) == inbox(ala) == []


def test_a_friend_request_counts_until_it_is_answered_or_taken_back(site):
    ala, ola = site.account("Ala"), site.account("Ola")
    befriend(ala, "request", ola)
    assert (unread(ala), unread(ola)) == ([], ["FRIEND_REQUEST"])
    befriend(ola, "accept", ala)
    assert (unread(ala), unread(ola)) == (["FRIEND_ACCEPTED"], [])
    jan = site.account("Jan")
    befriend(ala, "request", jan), befriend(ala, "end", jan)
    assert unread(jan) == []


def entered(site, names):
    event = Event.create(site.guest("Organiser"), cycles=1)
    code = event.read("inviteCode")["inviteCode"]
    for name in names:
        event.people[name] = site.account(name)
        event.do("joinTournament", by=event.people[name], inviteCode=code)
    event.do("startTournament")
    return event, *event.people.values()


def test_an_online_game_is_told_once_as_it_starts_and_once_as_it_ends(site):
    event, ala, ola = entered(site, ["Ala", "Ola"])
    assert unread(ala) == unread(ola) == ["TOURNAMENT_GAME_READY"]
    assert inbox(ala)[0]["text"] == "Club evening · Flotylla with Ola · your move"
    event.resign("Ola", then=run_tasks)
    assert unread(ala) == ["TOURNAMENT_FINISHED", RESULT]
    assert titles(ala) == ["You won the tournament", "You won"]
    assert {each["tournamentId"] for each in inbox(ala)} == {event.id}
    assert unread(ola) == ["TOURNAMENT_FINISHED"]


def test_an_organisers_forfeit_is_told_once_whether_or_not_the_game_has_begun(site):
    event, *people = entered(site, ["Ala", "Ola", "Jan"])
    for status in ("PENDING", "PLAYING"):
        pairing = event.pairings(status)[-1]
        for each in people:
            mark_read(each)
        event.do("recordResult", pairingId=pairing["id"], forfeit="FIRST")
        told = [inbox(event.people[name]) for name in pairing["names"]]
        results = [
            [n["title"] for n in each if n["kind"] == RESULT and not n["isRead"]] for each in told
        ]
        assert results == [["You lost"], ["You won"]]


def test_a_correction_replaces_the_result_and_may_take_back_the_end(site):
    event, ala, ola = entered(site, ["Ala", "Ola"])
    event.resign("Ola", then=run_tasks)
    event.score("Ala 8-17 Ola", reason="Swapped")
    assert titles(ala) == ["The tournament has ended", "You lost"]
    assert titles(ola) == ["You won the tournament", "You won"]
    pairing = event.pairing("Ala", "Ola")["id"]
    event.do("recordResult", pairingId=pairing, forfeit="BOTH", reason="Both cheated")
    assert unread(ola) == ["TOURNAMENT_GAME_READY", RESULT]
