"""One cheap request draws a home screen: matches by urgency, their last moves, and a badge."""

import pytest

from tests.api.rest.calls import call, get, ids, problem
from tests.support.client import FLEET

HOME = """query($first: Int, $after: String) {
    myTurnCount
    myMatches(byUrgency: true, first: $first, after: $after) {
        nodes { id mySeat toMove deadline lastMove { number notation } seats { player { name } } }
        pageInfo { hasNextPage endCursor }
    }
}"""


@pytest.fixture
def me(site):
    return site.guest()


def kod(me, *, hours, my_turn):
    clock = {"perMoveSeconds": hours * 3600}
    id = me.create("KOD", firstSeat=int(my_turn), clock=clock)["match"]["id"]
    other = me.site.guest()
    other.join(id)
    (other if my_turn else me).first_move(id)
    return id


@pytest.fixture
def by_urgency(me):
    """Made in another order."""
    theirs_soon = kod(me, hours=1, my_turn=False)
    ended_last = kod(me, hours=1, my_turn=True)
    mine_soon = kod(me, hours=2, my_turn=True)
    waiting = me.create("KOD")["match"]["id"]
    mine_later = kod(me, hours=5, my_turn=True)
    ended_first = kod(me, hours=1, my_turn=True)
    theirs_later = kod(me, hours=3, my_turn=False)
    for id in (ended_first, ended_last):
        me.act("resign", id)
    return [mine_soon, mine_later, theirs_soon, theirs_later, waiting, ended_last, ended_first]


@pytest.mark.locking  # the order is worked out in SQL
def test_matches_come_by_urgency_page_after_page_in_both_apis(me, by_urgency):
    def graphql(after):
        return me.query(HOME, first=2, after=after)["myMatches"]

    def rest(after):
        return get(
            me, "/me/matches", byUrgency=True, first=2, **({"after": after} if after else {})
        )

    for read in (graphql, rest):
        pages = [read(None)]
        while pages[-1]["pageInfo"]["hasNextPage"]:
            pages.append(read(pages[-1]["pageInfo"]["endCursor"]))
        assert [id for page in pages for id in ids(page)] == by_urgency
    assert ids(get(me, "/me/matches", byUrgency=True, myTurn=True)) == by_urgency[:2]
    assert ids(get(me, "/me/matches", byUrgency=True, status="ACTIVE")) == by_urgency[:4]
    assert me.query(HOME)["myTurnCount"] == get(me, "/me/turn-count")["count"] == 2


def test_a_cursor_of_one_order_is_refused_by_the_other(me, by_urgency):
    cursor = get(me, "/me/matches", first=1)["pageInfo"]["endCursor"]
    refused = call(me, "GET", "/me/matches", byUrgency=True, after=cursor)
    assert problem(refused)[1:] == ("INVALID_INPUT", "after")


def test_it_takes_as_many_statements_for_seven_matches_as_for_one(me, by_urgency, count_queries):
    def statements(first):
        with count_queries() as queries:
            assert len(me.query(HOME, first=first)["myMatches"]["nodes"]) == first
        return len(queries)

    statements(1)
    assert statements(1) == statements(7) == 5  # the token, the count, matches, seats, last moves


def test_the_last_move_keeps_a_fleet_secret_until_the_end(site):
    id, host, other = site.match()

    def seen_by(client):
        move = client.match(id, "lastMove { notation }")["lastMove"]
        in_rest = get(client, f"/matches/{id}")["lastMove"]
        assert (move and move["notation"]) == (in_rest and in_rest["notation"])
        return move and move["notation"]

    assert seen_by(host) is None
    host.play(id, FLEET)
    assert [seen_by(each) for each in (host, other, site.client())] == [FLEET, "fleet", "fleet"]
    other.act("resign", id)
    assert seen_by(other) == FLEET


def test_a_move_and_its_stream_know_the_last_move_with_no_query(site, count_queries):
    id, host, other = site.match("KOD")
    fields = "lastMove { number seat }"
    stream = other.follow(id, fields=fields)
    assert next(stream)["match"]["lastMove"] is None
    with count_queries() as queries:
        answer = host.play(id, "R@D5", fields=fields)["match"]
        assert next(stream)["match"] == answer == {"lastMove": {"number": 1, "seat": 0}}
    assert [sql for sql in queries if 'FROM "games_move"' in sql] == []
    other.act("offerDraw", id)
    assert next(stream)["match"] == answer


def test_the_badge_needs_a_token(site):
    (error,) = site.client().post("{ myTurnCount }")["errors"]
    assert error["extensions"]["code"] == "UNAUTHENTICATED"
