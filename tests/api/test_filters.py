"""Filters, ordering and short pages, which work alike in GraphQL and REST."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from api.types.matches import Match as MatchType
from games.models import Match
from tests.api.rest.calls import call, get, ids, problem
from tests.api.webhooks.conftest import Receiver
from tests.players.calls import do
from tests.tournaments.event import mutate

MAY = datetime(2026, 5, 1, tzinfo=UTC)
PAGE = "nodes { id } pageInfo { hasNextPage hasPreviousPage startCursor endCursor }"


def day(number):
    return (MAY + timedelta(days=number)).isoformat()


def page(client, field, path, ordering=None, first=20, after=None, extra="", **filters):
    """A page, which GraphQL and REST must agree on."""
    conditions = " ".join(
        f"{name}: {value if name == 'status' else json.dumps(value)}"
        for name, value in filters.items()
    )
    order = f"ordering: {{createdAt: {ordering}}}" if ordering else ""
    arguments = f"{extra} filters: {{{conditions}}} {order} first: {first} after: $after"
    query = f"query($after: String) {{ {field}({arguments}) {{ {PAGE} }} }}"
    found = client.query(query, after=after)[field]
    given = {"ordering": ordering, "first": first, "after": after, **filters}
    in_rest = get(client, path, **{k: v for k, v in given.items() if v is not None})
    assert (ids(in_rest), in_rest["pageInfo"]) == (ids(found), found["pageInfo"])
    return found


@pytest.fixture
def ala(site):
    return site.account("Ala")


@pytest.fixture
def matches(ala):
    """Oldest first. The middle three share a moment, and the last is rated."""
    made = sorted(ala.create()["match"]["id"] for _ in range(5))
    for id, number in zip(made, (0, 1, 1, 1, 2), strict=True):
        Match.objects.filter(pk=id).update(created_at=day(number), is_rated=number == 2)
    return made


@pytest.mark.parametrize("where", [("matches", "/matches"), ("myMatches", "/me/matches")])
def test_matches_are_filtered_by_time_and_rating(ala, matches, where):
    assert ids(page(ala, *where, createdSince=day(1))) == matches[:0:-1]
    assert ids(page(ala, *where, createdBefore=day(1))) == matches[:1]
    assert ids(page(ala, *where, createdBefore="2026-05-02T02:00:00+02:00")) == matches[:1]
    assert ids(page(ala, *where, isRated=True)) == matches[4:]
    assert ids(page(ala, *where, isRated=False, createdSince=day(1))) == matches[3:0:-1]


@pytest.mark.parametrize(("ordering", "step"), [("OLDEST_FIRST", 1), ("NEWEST_FIRST", -1)])
def test_either_order_pages_through_equal_times(ala, matches, ordering, step):
    seen, after = [], None
    for _ in range(3):
        found = page(ala, "matches", "/matches", ordering, first=2, after=after)
        seen, after = seen + ids(found), found["pageInfo"]["endCursor"]
    assert (seen, found["pageInfo"]["hasNextPage"]) == (matches[::step], False)


def test_only_the_first_of_several_orderings_counts(ala, matches):
    ordering = "[{createdAt: OLDEST_FIRST}, {createdAt: NEWEST_FIRST}]"
    found = ala.query(f"{{ matches(ordering: {ordering}) {{ {PAGE} }} }}")["matches"]
    assert found == page(ala, "matches", "/matches", "OLDEST_FIRST")


def test_a_filter_opens_no_private_match(site, ala):
    public, _private = (ala.create(isPrivate=hidden)["match"]["id"] for hidden in (False, True))
    anyone = site.client()
    assert ids(page(anyone, "matches", "/matches", isRated=False)) == [public]
    query = f'{{ player(name: "Ala") {{ matches(filters: {{isRated: false}}) {{ {PAGE} }} }} }}'
    assert ids(anyone.query(query)["player"]["matches"]) == [public]
    assert ids(get(anyone, f"/players/{ala.id}/matches", isRated=False)) == [public]
    assert ids(get(anyone, f"/players/{ala.id}/matches", isRated=True)) == []


def test_tournaments_are_filtered_by_where_they_are_played(ala):
    setups = ({"name": "Cup", "game": "KOD", "overTheBoard": real} for real in (False, True))
    online, real = (mutate(ala, "createTournament", input=s)["tournament"]["id"] for s in setups)
    for where in (("tournaments", "/tournaments"), ("myTournaments", "/me/tournaments")):
        assert ids(page(ala, *where, overTheBoard=True)) == [real]
        assert ids(page(ala, *where, "OLDEST_FIRST")) == [online, real]


def test_deliveries_are_filtered_by_status(site, ala, settings):
    settings.WEBHOOKS_ALLOW_PRIVATE = True
    id = site.closing.enter_context(Receiver(tls=None)).register(ala).id
    sent = do(ala, "testWebhook", webhookId=id)["delivery"]["id"]
    where, extra = ("webhookDeliveries", f"/me/webhooks/{id}/deliveries"), f'webhookId: "{id}"'
    assert ids(page(ala, *where, extra=extra, status="PENDING")) == [sent]
    assert ids(page(ala, *where, extra=extra, status="FAILED")) == []


@pytest.mark.parametrize("time", ["2026-05-01T12:00:00", "0001-01-01T00:00:00+14:00"])
def test_a_time_with_no_offset_or_out_of_range_is_refused(ala, time):
    query = f'{{ matches(filters: {{createdSince: "{time}"}}) {{ {PAGE} }} }}'
    (error,) = ala.post(query)["errors"]
    assert error["extensions"] == {"code": "INVALID_INPUT", "field": "createdSince"}
    refused = problem(call(ala, "GET", "/matches", createdSince=time))
    assert refused == (400, "INVALID_INPUT", "createdSince")


@pytest.mark.parametrize(
    "query",
    [
        "{ matches { totalCount } }",
        "{ leaderboard(game: KOD) { totalCount } }",
        "{ matches(filters: {OR: {isRated: true}}) { nodes { id } } }",
        "{ matches(filters: {DISTINCT: true}) { nodes { id } } }",
    ],
)
def test_nothing_of_unbounded_cost_is_offered(site, query):
    (error,) = site.client().post(query)["errors"]
    assert error["extensions"]["code"] == "INVALID_INPUT"


def test_a_page_that_loses_rows_still_leads_to_the_next(ala, matches, monkeypatch):
    many = MatchType.many

    def without_two(rows, viewer):
        return many([row for row in rows if str(row.pk) not in matches[2:4]], viewer)

    monkeypatch.setattr(MatchType, "many", without_two)
    pages, after = [], None
    for _ in range(3):
        found = page(ala, "matches", "/matches", "OLDEST_FIRST", first=2, after=after)
        pages.append((ids(found), found["pageInfo"]["hasNextPage"]))
        after = found["pageInfo"]["endCursor"]
    assert pages == [(matches[:2], True), ([], True), (matches[4:], False)]
