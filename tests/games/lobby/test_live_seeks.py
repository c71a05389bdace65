"""A player who is at the board is not drawn into a second live match."""

import pytest

from games.models import Match
from tests.games.lobby.calls import answer, challenge, seek, status
from tests.support.database import at_once

LIVE = {"perMoveSeconds": 60}
SLOW = {"perMoveSeconds": 86_400}

BEGINNINGS = {
    "challenge": lambda ala, ola, clock: answer(
        ala, "accept", challenge(ola, ala, clock=clock)["challenge"]["id"]
    ),
    "invitation": lambda ala, ola, clock: ola.join(ala.create(clock=clock)["match"]["id"]),
    "bot": lambda ala, ola, clock: ala.create(clock=clock, bots=["EASY"]),
    "seek": lambda ala, ola, clock: [seek(one, game="FLOTYLLA", clock=clock) for one in (ala, ola)],
}


@pytest.mark.parametrize("begin", BEGINNINGS.values(), ids=BEGINNINGS)
def test_a_live_match_ends_a_seek_for_a_live_one(site, ala, ola, begin):
    id = seek(ala, clock={"initialSeconds": 300})["seek"]["id"]
    begin(ala, ola, LIVE)
    assert status(ala, "seek", id) == "CANCELLED"
    assert seek(site.guest(), clock={"initialSeconds": 300})["match"] is None


@pytest.mark.parametrize(("sought", "begun"), [(SLOW, LIVE), (LIVE, SLOW)])
def test_slow_games_and_live_ones_leave_each_other_alone(ala, ola, sought, begun):
    id = seek(ala, clock=sought)["seek"]["id"]
    BEGINNINGS["challenge"](ala, ola, begun)
    assert status(ala, "seek", id) == "PENDING"


def test_of_two_seeks_that_are_answered_at_once_one_is_matched(site, ala, ola):
    ela = site.guest()
    ids = [seek(ala, game=game, clock=LIVE)["seek"]["id"] for game in ("KOD", "FLOTYLLA")]
    at_once(lambda: seek(ola, clock=LIVE), lambda: seek(ela, game="FLOTYLLA", clock=LIVE))
    assert sorted(status(ala, "seek", id) for id in ids) == ["CANCELLED", "MATCHED"]
    assert Match.objects.count() == 1
