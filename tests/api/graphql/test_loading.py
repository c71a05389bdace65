"""A list loads what the query selects, and in as many queries for many rows as for one."""

import pytest
from graphql import get_named_type, is_leaf_type

from api.graphql.schema import executable
from games.ratings.models import Rating
from tests.api.rest.calls import post, put
from tests.api.webhooks.conftest import Receiver
from tests.games.friends.calls import befriend
from tests.players.calls import do
from tests.support.background import run_tasks
from tests.support.client import FLEET
from tests.tournaments.event import mutate

SHAPES = {
    "nodes": "nodes { %s }",
    "edges": "edges { node { %s } }",
    "aliased": "edges: nodes { %s }",
    "fragment": "... { ... { nodes { ... { %s } } } }",
    "both": "nodes { %s } edges { node { __typename } }",
}


@pytest.fixture
def ala(site):
    return site.account("Ala")


@pytest.fixture
def lists(site, ala, settings):
    """Three rows in each of Ala's lists, and how to ask for the first few."""
    settings.WEBHOOKS_ALLOW_PRIVATE = True
    for number in range(3):
        other = site.account(f"Other {number}")
        match = ala.create(bots=["EASY"])["match"]["id"]
        ala.play(match, FLEET)
        post(other, "/challenges", game="KOD", opponentName="Ala")
        put(ala, f"/me/blocks/{site.guest().id}")
        Rating.objects.create(player_id=other.id, game="KOD", mean=1, deviation=1, value=number)
        finished_tournament(ala, other)
        befriend(ala, other)
    receiver = site.closing.enter_context(Receiver(tls=None)).register(ala)
    for _ in range(3):
        do(ala, "testWebhook", webhookId=receiver.id)
    return {
        "matches": "",
        "myMatches": "",
        "tournaments": "",
        "myChallenges": "",
        "myBlockedPlayers": "",
        "myFriends": "",
        "myNotifications": "",
        "leaderboard": "game: KOD",
        "friendsLeaderboard": "game: KOD",
        "webhookDeliveries": f'webhookId: "{receiver.id}"',
    }


def finished_tournament(organiser, other):
    setup = {"name": "Cup", "game": "KOD", "cycles": 1}
    id = mutate(organiser, "createTournament", input=setup)["tournament"]["id"]
    for player in (organiser, other):
        mutate(player, "joinTournament", tournamentId=id)
    mutate(organiser, "startTournament", tournamentId=id)
    query = "query($id: ID!) { tournament(id: $id) { myNextGame { id } winner { name } } }"
    game = organiser.query(query, id=id)["tournament"]["myNextGame"]["id"]
    mutate(organiser, "recordResult", pairingId=game, forfeit="FIRST")
    run_tasks()
    assert organiser.query(query, id=id)["tournament"]["winner"]


@pytest.fixture
def sql(ala, lists, count_queries):
    def run(field, selection, first=3, fragments=""):
        with count_queries() as queries:
            ala.query(f"{{ {field}(first: {first} {lists[field]}) {{ {selection} }} }} {fragments}")
        return queries[1:]  # the first finds the token

    return run


def each_field(field):
    """One selection for each field of a list's nodes, with the scalars inside it."""
    page = get_named_type(executable.query_type.fields[field].type)
    for name, each in get_named_type(page.fields["nodes"].type).fields.items():
        kind = get_named_type(each.type)
        inside = getattr(kind, "fields", {}).items()
        scalars = " ".join(n for n, f in inside if is_leaf_type(get_named_type(f.type)))
        if name not in ("review", "ratingHistory"):  # refused while a match runs; priced by the row
            yield name if is_leaf_type(kind) else f"{name} {{ __typename {scalars} }}"


def test_no_field_costs_a_query_for_each_row(lists, sql):
    for field in lists.keys() - {"myMatches"}:
        for selection in each_field(field):
            # The newest match is a tournament's, and the next a bot's.
            few, many = (sql(field, f"nodes {{ {selection} }}", first) for first in (2, 6))
            assert len(few) == len(many), (field, selection)
    for selection in ("a: moves { seat } b: moves(afterMove: 1) { seat }", "a: mySeat b: mySeat"):
        few, many = (sql("myMatches", f"nodes {{ {selection} }}", first) for first in (2, 6))
        assert len(few) == len(many), selection


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_a_relation_or_a_large_column_is_read_only_if_it_is_selected(sql, shape):
    for field, plain, selection, trace, queries in [
        ("myMatches", "id status", "mySeat view { __typename }", '"games_seat"."secret"', 2),
        ("tournaments", "id name", "organiser { name }", '"players_player"', 1),
        ("tournaments", "id name", "winner { player { name } }", '"tournaments_entrant"', 1),
        ("tournaments", "id name", "entrantCount", "COUNT(", 1),
        ("tournaments", "id name", "rules { __typename }", '"house_rules"', 1),
        ("myChallenges", "id matchId", "challenger { name }", "JOIN", 1),
        ("leaderboard", "rating", "player { name }", '"players_player"."name"', 2),
        ("webhookDeliveries", "id status", "payload", '"payload"', 2),
    ]:
        assert trace not in " ".join(sql(field, shape % plain)), selection
        selected = sql(field, shape % selection)
        assert trace in " ".join(selected), selection
        assert len(selected) == queries, selection


def test_named_fragments_and_directives_are_followed(sql):
    fragment = "fragment Page on TournamentConnection { nodes { organiser { name } } }"
    (joined,) = sql("tournaments", "...Page", fragments=fragment)
    (bare,) = sql("tournaments", "nodes { id } ...Page @skip(if: true)", fragments=fragment)
    assert ("JOIN" in joined, "JOIN" in bare) == (True, False)
    assert '"password"' not in joined
