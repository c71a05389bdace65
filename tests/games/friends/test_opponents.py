"""Recent opponents, and the score between two players."""

from games.models import Seat
from tests.api.rest.calls import call, get, problem
from tests.games.friends.calls import about
from tests.support.client import PASSWORD


def score(viewer, other):
    return tuple(about(viewer, other, "headToHead { wins draws losses }")["headToHead"].values())


def test_the_score_counts_what_the_two_finished_together(players, start, beat):
    ala, ola, ela, _ = players
    beat(ala, ola), beat(ala, ola, isPrivate=True), beat(ola, ala), beat(ola, ela)
    drawn, aborted, _running = (start(ala, ola, movers=count) for count in (2, 0, 2))
    ala.act("offerDraw", drawn), ola.act("offerDraw", drawn), ala.act("abortMatch", aborted)
    assert (score(ala, ola), score(ola, ala)) == ((2, 1, 1), (1, 1, 2))
    assert (score(ela, ola), score(ela, ala)) == ((0, 0, 1), (0, 0, 0))
    by_game = "a: headToHead(game: KOD) { wins } b: headToHead(game: FLOTYLLA) { wins }"
    assert about(ala, ola, by_game) == {"a": {"wins": 2}, "b": {"wins": 0}}


def test_at_a_larger_table_only_different_results_count(players, start):
    ala, ola, ela, ula = players
    won, drawn = start(*players), start(*players)
    for loser in (ula, ela, ola):
        loser.act("resign", won)
    assert [score(ola, each) for each in (ala, ela)] == [(0, 0, 1), (0, 0, 0)]
    ula.act("resign", drawn)
    for player in (ala, ola, ela):
        player.act("offerDraw", drawn)
    assert [score(ola, each) for each in (ela, ula)] == [(0, 0, 0), (1, 0, 0)]
    Seat.objects.filter(match=won, player=ola.id).update(result="WON")  # as a partner would have
    assert [score(ola, each) for each in (ala, ela)] == [(0, 0, 0), (1, 0, 0)]


def test_recent_opponents_are_people_each_once_and_the_latest_first(players, start, beat):
    ala, ola, ela, ula = players
    beat(ala, ola), beat(ela, ala), beat(ala, ola, isPrivate=True), start(ala, ula), beat(ola, ula)
    ala.act("resign", ala.create(bots=["EASY"])["match"]["id"])

    def recent(**options):
        return [each["player"]["name"] for each in get(ala, "/me/recent-opponents", **options)]

    assert (recent(), recent(first=1)) == (["Ola", "Ela"], ["Ola"])
    assert problem(call(ala, "GET", "/me/recent-opponents", first=101))[2] == "PAGE_SIZE"
    ola.call("deleteAccount", "", "password: String", password=PASSWORD)
    assert recent() == ["Ela"]
