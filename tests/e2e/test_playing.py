"""Whole matches on `stolik serve`, with real workers and sockets."""

from random import Random

import pytest

from tests.support.client import FLEET, eventually

TURN = "status version mySeat toMove moveCount legalMoves outcome { reason winner }"


@pytest.mark.parametrize(
    "options",
    [
        {"game": "FLOTYLLA", "bots": ["HARD"]},
        {"game": "KOD", "seats": 4, "bots": ["EASY", "MEDIUM", "HARD"], "kod": {"moveLimit": 24}},
    ],
    ids=lambda options: options["game"],
)
def test_a_guest_plays_bots_to_the_end_and_hears_of_every_move_once(stack, options):
    guest, rng, heard, answered = stack.guest(), Random(1), [], None
    id = guest.create(**options)["match"]["id"]
    for update in guest.follow(id, after=0, fields=TURN):
        match = update["match"]
        heard += [move["number"] for move in update["moves"]]
        if match["legalMoves"] and match["version"] >= (answered or 0):
            played = guest.play(id, rng.choice(match["legalMoves"]), fields=TURN)
            answered = played["match"]["version"]
    assert match["status"] == "FINISHED"
    assert heard == list(range(1, match["moveCount"] + 1))


def test_a_clock_runs_out_with_nobody_asking(stack):
    guest = stack.guest()
    id = guest.create(bots=["EASY"], firstSeat=0, clock={"perMoveSeconds": 6})["match"]["id"]
    guest.play(id, FLEET)
    *_, last = guest.follow(id)
    assert last["match"]["outcome"] == {"reason": "TIMEOUT", "winner": 1}


def test_a_worker_writes_the_review_when_it_is_first_asked_for(stack):
    id, host, _other = stack.match("KOD")
    host.play(id, "R@D5")
    host.act("resign", id)
    fields = "review { ready moves { ... on KodMoveReview { number missedWin } } }"
    eventually(lambda: host.match(id, fields)["review"]["ready"])
    assert host.match(id, fields)["review"]["moves"] == [{"number": 1, "missedWin": None}]
