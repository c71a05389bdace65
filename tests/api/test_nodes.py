"""Matches, players, tournaments and challenges are found by their id alone."""

from uuid import uuid4

import pytest

from tests.api.rest.calls import call, get, post, problem

NODE = """query($id: ID!) { node(id: $id) {
    __typename id
    ... on Match { mySeat } ... on Player { name } ... on Tournament { name }
    ... on Challenge { challenger { name } }
} }"""


@pytest.fixture
def ala(site):
    return site.account("Ala")


@pytest.fixture
def private(site, ala):
    opponent = site.account("Ola")
    return {
        "Match": post(ala, "/matches", game="KOD", isPrivate=True)["id"],
        "Tournament": post(ala, "/tournaments", name="Cup", game="KOD", isPrivate=True)["id"],
        "Challenge": post(ala, "/challenges", game="KOD", opponentId=opponent.id)["id"],
    }


def test_each_kind_is_found_by_the_id_that_it_always_had(ala, private):
    details = {
        "Match": {"mySeat": 0},
        "Player": {"name": "Ala"},
        "Tournament": {"name": "Cup"},
        "Challenge": {"challenger": {"name": "Ala"}},
    }
    for kind, id in {**private, "Player": ala.id}.items():
        assert ala.query(NODE, id=id)["node"] == {"__typename": kind, "id": id, **details[kind]}
        in_rest = {name: found["id"] for name, found in get(ala, f"/nodes/{id}").items() if found}
        assert in_rest == {kind.lower(): id}


def test_what_is_private_is_like_what_does_not_exist(site, ala, private):
    blind = site.client(post(ala, "/me/tokens", name="No reading", scopes=["ACCOUNT"])["token"])
    for stranger in (site.client(), site.guest(), blind):
        for id in (*private.values(), str(uuid4()), "no id"):
            assert stranger.query(NODE, id=id) == {"node": None}
            assert problem(call(stranger, "GET", f"/nodes/{id}")) == (404, "NOT_FOUND", "nodeId")


def test_a_fragment_on_another_kind_of_node_adds_nothing_to_a_tournaments_stream(ala, private):
    query = """subscription($id: ID!) { tournamentUpdates(tournamentId: $id) {
        ... on Node { id ... on Match { inviteCode } }
    } }"""
    id = private["Tournament"]
    assert next(ala.socket().subscribe(query, id=id)) == {"id": id}
