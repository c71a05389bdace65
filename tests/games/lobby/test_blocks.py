"""The list of open matches, and what a block keeps apart."""

import pytest

from games.lobby.tasks import sweep_lobby
from tests.api.rest.calls import get
from tests.games.lobby.calls import block, challenge, names, seek, status


def lobby(client, game=None):
    query = "query($game: Game) { lobby(game: $game) { nodes { id } } }"
    return [node["id"] for node in client.query(query, game=game)["lobby"]["nodes"]]


@pytest.fixture(params=["the blocker asks", "the blocked asks"])
def apart(request, ala, ola):
    assert block(ala, ola) == block(ala, ola) == {"player": {"id": ola.id}, "error": None}
    return (ala, ola) if request.param == "the blocker asks" else (ola, ala)


def test_the_lobby_lists_public_matches_with_a_free_seat(site, ala):
    older, newer = (ala.create(game)["match"]["id"] for game in ("KOD", "FLOTYLLA"))
    ala.create(isPrivate=True), ala.create(bots=["EASY"])
    assert lobby(site.client()) == lobby(ala) == [newer, older]
    assert lobby(ala, "KOD") == [older]


def test_a_block_hides_open_matches(site, apart):
    one, other = apart
    id = other.create()["match"]["id"]
    assert (lobby(one), lobby(other), lobby(site.guest())) == ([], [id], [id])


def test_a_block_holds_for_an_open_match_however_it_was_found(site, apart):
    one, other = apart
    match = site.guest().create("KOD", seats=3)["match"]
    other.join(match["id"])
    assert one.query("{ matches(status: OPEN) { nodes { id } } }")["matches"]["nodes"] == []
    assert get(one, "/matches")["nodes"] == []
    assert one.join(match["id"])["error"]["code"] == "FORBIDDEN"
    assert one.match(match["id"])["status"] == "OPEN"


def test_an_invite_code_passes_a_block_but_a_rematch_does_not(apart):
    one, other = apart
    match = other.create()["match"]
    assert one.join(code=match["inviteCode"])["match"]["status"] == "ACTIVE"
    one.act("resign", match["id"])
    assert one.act("offerRematch", match["id"])["error"]["code"] == "FORBIDDEN"
    assert other.match(match["id"])["rematchOffers"] == []


def test_a_block_stops_challenges(apart):
    assert challenge(*apart)["error"]["code"] == "FORBIDDEN"


def test_a_block_stops_quick_pairing_with_that_player_alone(clock, site, apart):
    seek(apart[0]), seek(apart[1])
    clock.advance(100)
    sweep_lobby()
    assert "Ela" in names(seek(site.guest("Ela"))["match"])


def test_a_block_ends_the_challenges_between_the_two(site, ala, ola):
    pairs = ((ala, ola), (ola, ala), (ala, site.guest()))
    ids = [challenge(*pair)["challenge"]["id"] for pair in pairs]
    block(ala, ola)
    assert [status(ala, "challenge", id) for id in ids] == ["CANCELLED", "DECLINED", "PENDING"]


def test_only_its_maker_sees_and_lifts_a_block(ala, ola):
    query = "{ myBlockedPlayers { nodes { name } } }"
    block(ala, ola), block(ola, ala, "unblockPlayer")
    assert ala.query(query)["myBlockedPlayers"]["nodes"] == [{"name": "Ola"}]
    assert ola.query(query)["myBlockedPlayers"]["nodes"] == []
    assert block(ala, ola, "unblockPlayer") == block(ala, ola, "unblockPlayer")
    assert challenge(ola, ala)["error"] is None


def test_nobody_blocks_themselves(ala):
    assert block(ala, ala)["error"]["code"] == "INVALID_INPUT"
