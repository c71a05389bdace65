"""Leaderboards, statistics and match history."""

import pytest

from api.graphql.schema import executable
from games.ratings.models import Rating
from players.builtin_bots import builtin_bot
from players.models import Player
from tests.api.rest.calls import post

PROFILE = """query($id: ID, $name: String) { player(id: $id, name: $name) {
    name
    statistics { game rating rank played won drawn lost points }
    matches { pageInfo { hasNextPage endCursor } nodes { id } }
} }"""
LEADERBOARD = """query($first: Int, $after: String) {
    leaderboard(game: KOD, first: $first, after: $after) {
        pageInfo { hasNextPage endCursor } nodes { rank rating player { name } }
    }
}"""


def profile(client, **which):
    return client.query(PROFILE, **which)["player"]


def rate(*values, game="KOD", **player):
    for value in values:
        rated = Player.objects.create(name=str(value), **player)
        Rating.objects.create(player=rated, game=game, mean=value, deviation=50, value=value)


@pytest.mark.parametrize("size", [1, 2, 3, 7])
def test_equal_ratings_share_a_rank_wherever_the_pages_part(site, size):
    rate(1500, 1700, 1600, 1600, 1400, 1600, 1400)
    rate(1650, game="FLOTYLLA"), rate(1650, is_active=False)
    listed, info = [], {"hasNextPage": True, "endCursor": None}
    while info["hasNextPage"]:
        page = site.client().query(LEADERBOARD, first=size, after=info["endCursor"])["leaderboard"]
        listed += [(node["rank"], node["rating"]) for node in page["nodes"]]
        info = page["pageInfo"]
    assert listed == [(1, 1700), *[(2, 1600)] * 3, (5, 1500), *[(6, 1400)] * 2]


def test_a_leaderboard_takes_two_queries_at_any_size(site, count_queries):
    rate(*range(30))
    with count_queries() as queries:
        assert len(site.client().query(LEADERBOARD, first=30)["leaderboard"]["nodes"]) == 30
    assert len(queries) == 2


def test_a_profile_counts_finished_matches(site, players, start, beat):
    ala, ola, *_ = players
    ids = [beat(ala, ola), beat(ala, ola), beat(ola, ala), *(start(ala, ola) for _ in range(3))]
    ala.act("offerDraw", ids[3]), ola.act("offerDraw", ids[3]), ala.act("abortMatch", ids[4])
    found = profile(site.client(), name="ALA")
    flotylla, kod = (list(statistics.values()) for statistics in found["statistics"])
    assert flotylla == ["FLOTYLLA", None, None, 0, 0, 0, 0, 0]
    assert kod == ["KOD", Rating.objects.get(player=ala.id).value, 1, 4, 2, 1, 1, 5]
    assert [node["id"] for node in found["matches"]["nodes"]] == ids[::-1]


def test_private_matches_show_only_to_their_players(site, players, start, beat):
    ala, ola, ela, _ = players
    beat(ala, ola)
    before = profile(ela, id=ala.id)
    beat(ala, ola, isPrivate=True, kod={"mustClaim": True}), start(ala, ola, isPrivate=True)
    assert profile(ela, id=ala.id) == profile(site.client(), id=ala.id) == before
    for player in (ala, ola):
        seen = profile(player, id=ala.id)
        assert (seen["statistics"][1]["won"], len(seen["matches"]["nodes"])) == (2, 3)


def test_a_guest_is_found_by_id_alone(site):
    guest = site.guest("Gość")
    assert profile(guest, id=guest.id)["name"] == "Gość"
    assert profile(guest, name="Gość") is profile(guest, id="nonsense") is None
    assert guest.post(PROFILE)["errors"][0]["extensions"]["code"] == "INVALID_INPUT"


def test_the_servers_bots_keep_no_record(site):
    guest = site.guest()
    guest.act("resign", guest.create(bots=["EASY"])["match"]["id"])
    found = profile(guest, id=str(builtin_bot("EASY").pk))
    assert (found["name"], found["statistics"], found["matches"]["nodes"]) == ("Easy bot", [], [])


RECORD = """
    createdAt
    statistics { game rating rank played won drawn lost points }
    matches(status: FINISHED) { nodes { id seats { player { name } } } }
"""


def test_a_player_has_every_field_of_the_deprecated_profile(site, players, beat):
    ala, ola, ela, _ = players
    beat(ala, ola), beat(ola, ala, isPrivate=True)
    query = f"""query($id: ID) {{
        findPlayer(id: $id) {{ __typename id {RECORD} }}
        player(id: $id) {{ __typename ... on Profile {{ id {RECORD} }} }}
    }}"""
    for viewer, played in ((ala, 2), (ola, 2), (ela, 1), (site.client(), 1)):
        new, old = viewer.query(query, id=ala.id).values()
        assert (new.pop("__typename"), old.pop("__typename")) == ("Player", "Profile")
        assert new == old
        assert new["statistics"][1]["played"] == len(new["matches"]["nodes"]) == played
    types = executable.type_map
    assert types["Profile"].fields.keys() < types["Player"].fields.keys()


def test_my_rank_is_known_far_down_the_leaderboard(site):
    rate(*range(1600, 1612), 1400, 1400, 1300)
    rate(1650, game="FLOTYLLA"), rate(1650, is_active=False)
    ala = site.account("Ala")
    Rating.objects.create(player_id=ala.id, game="KOD", mean=1400, deviation=50, value=1400)
    ranks = [{"rank": None}, {"rank": 13}]
    assert ala.query("{ me { statistics { rank } } }")["me"]["statistics"] == ranks
    board = "{ leaderboard(game: KOD) { nodes { rank player { statistics { rank } } } } }"
    for node in ala.query(board)["leaderboard"]["nodes"]:
        assert node["player"]["statistics"][1]["rank"] == node["rank"]


@pytest.mark.parametrize(
    "listing",
    [
        "leaderboard(game: KOD) { nodes { player { RECORD } } }",
        "matches { edges { node { seats { who: player { ... on Player { RECORD } } } } } }",
    ],
)
def test_the_records_of_a_whole_list_take_four_queries(site, players, beat, count_queries, listing):
    ala, ola, ela, ula = players
    beat(ala, ola), beat(ela, ula)
    counts = []
    for fields in ("name", "createdAt statistics { played rank }"):
        with count_queries() as queries:
            site.client().query(f"{{ {listing.replace('RECORD', fields)} }}")
        counts.append(len(queries))
    assert counts[1] == counts[0] + 4


def test_lists_of_matches_within_lists_are_limited(site):
    inner = "seats { player { matches(first: 1) { nodes { id } } } }"
    assert site.client().query(f"{{ matches {{ nodes {{ {inner} }} }} }}")
    refused = site.client().post(f"{{ matches(first: 100) {{ nodes {{ {inner} }} }} }}")
    assert refused["errors"][0]["extensions"]["rule"] == "QUERY_COST"


def test_a_player_who_is_switched_off_shows_no_record_at_a_seat(site, players, beat):
    ala, ola, *_ = players
    id = beat(ala, ola)
    Player.objects.filter(pk=ola.id).update(is_active=False)
    present, gone = (
        seat["player"] for seat in ala.match(id, f"seats {{ player {{ {RECORD} }} }}")["seats"]
    )
    assert len(present["statistics"]) == 2
    assert (gone["statistics"], gone["matches"]["nodes"]) == ([], [])


def test_a_block_hides_a_players_open_matches_from_their_record(players):
    ala, ola, ela, _ = players
    ala.create(), ala.call("blockPlayer", "", "playerId: ID!", playerId=ola.id)
    listing = "(id: $id) { matches { nodes { id } } }"
    for viewer, count in ((ola, 0), (ela, 1)):
        found = viewer.query(f"query($id: ID) {{ player{listing} findPlayer{listing} }}", id=ala.id)
        in_rest = viewer.request("GET", f"/api/v1/players/{ala.id}/matches").json()
        pages = [in_rest, *(each["matches"] for each in found.values())]
        assert [len(page["nodes"]) for page in pages] == [count] * 3


def test_each_follower_of_a_match_is_shown_the_record_that_they_may_see(site, players, start, beat):
    ala, ola, ela, ula = players
    beat(ala, ola, isPrivate=True)
    id, fields = start(ala, ula), "seats { player { statistics { played } } }"
    streams = [viewer.follow(id, fields=fields) for viewer in (ola, ela, site.client())]
    for change in (lambda: None, lambda: ala.play(id, "R@D5")):
        change()
        seen = [next(stream)["match"]["seats"][0]["player"]["statistics"][1] for stream in streams]
        assert [each["played"] for each in seen] == [1, 0, 0]


def test_the_records_of_a_tournaments_entrants_load_together(players, count_queries):
    cup = post(players[0], "/tournaments", name="Cup", game="KOD")["id"]
    for player in players:
        post(player, f"/tournaments/{cup}/join")
    counts = []
    for fields in ("name", "name", "createdAt statistics { played }"):
        query = f'{{ tournament(id: "{cup}") {{ entrants {{ player {{ {fields} }} }} }} }}'
        with count_queries() as queries:
            assert len(players[0].query(query)["tournament"]["entrants"]) == 4
        counts.append(len(queries))
    assert counts[2] == counts[1] + 3


def test_a_players_matches_are_paged(players, start):
    ala, ola, *_ = players
    ids = [start(ala, ola) for _ in range(3)]
    query = """query($after: String) { me {
        matches(first: 2, after: $after) { nodes { id } pageInfo { endCursor } }
    } }"""
    first = ala.query(query)["me"]["matches"]
    second = ala.query(query, after=first["pageInfo"]["endCursor"])["me"]["matches"]
    assert [node["id"] for node in first["nodes"] + second["nodes"]] == ids[::-1]
