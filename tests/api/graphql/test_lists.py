"""The `games` query and the connections of matches."""

from base64 import b64encode

import pytest

from tests.support.client import FLEET, MATCH

PAGE = "edges { cursor node { id } } pageInfo { hasNextPage hasPreviousPage startCursor endCursor }"


def listed(client, field):
    (page,) = client.query(f"{{ {field} {{ nodes {{ id }} }} }}").values()
    return [node["id"] for node in page["nodes"]]


def test_games_tells_a_client_the_pieces_and_the_default_rules(site):
    flotylla, kod = site.client().query("""{ games {
        game minSeats maxSeats boardSize ships { length } supply { count }
        decks { name cards { forbidden } }
        defaultRules { ... on FlotyllaRules { sunkReport } ... on KodRules { moveLimit } }
    } }""")["games"]
    assert [ship["length"] for ship in flotylla["ships"]] == [5, 4, 3, 3, 2]
    assert (flotylla["boardSize"], flotylla["defaultRules"]) == (10, {"sunkReport": "PLAIN"})
    assert [supply["count"] for supply in kod["supply"]] == [6, 6, 6, 6, 2]
    assert [(deck["name"], len(deck["cards"])) for deck in kod["decks"]] == [("standard", 16)]
    assert (kod["maxSeats"], kod["defaultRules"]) == (4, {"moveLimit": 300})


def test_my_matches_are_filtered_by_turn_status_and_game(site):
    kod, first, second, third = site.match("KOD", seats=3, firstSeat=2, isPrivate=True)
    waiting = third.create()["match"]["id"]
    placed = third.create(bots=["EASY"])["match"]["id"]
    third.play(placed, FLEET)
    assert listed(third, "myMatches") == [placed, waiting, kod]
    assert listed(third, "myMatches(myTurn: true)") == [kod]
    assert listed(third, "myMatches(myTurn: false)") == [placed, waiting]
    assert listed(third, "myMatches(status: OPEN)") == [waiting]
    assert listed(third, "myMatches(game: KOD)") == [kod]
    assert listed(first, "myMatches(myTurn: true)") == []
    assert listed(second, "matches(status: ACTIVE)") == [placed]


def test_pages_go_both_ways_and_are_not_shifted_by_new_matches(site):
    guest = site.guest()
    newest_first = [guest.create()["match"]["id"] for _ in range(5)][::-1]

    def page(arguments):
        found = guest.query(f"{{ matches({arguments}) {{ {PAGE} }} }}")["matches"]
        return [edge["node"]["id"] for edge in found["edges"]], found["pageInfo"]

    first, info = page("first: 3")
    guest.create()
    rest, last_info = page(f'first: 3, after: "{info["endCursor"]}"')
    assert first + rest == newest_first
    assert (info["hasNextPage"], last_info["hasNextPage"]) == (True, False)
    back, back_info = page(f'last: 2, before: "{last_info["startCursor"]}"')
    assert (back, back_info["hasPreviousPage"]) == (newest_first[1:3], True)
    assert page("first: 0")[0] == []


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ("first: 101", "LIMIT_EXCEEDED"),
        ("last: 101", "LIMIT_EXCEEDED"),
        ("first: -1", "INVALID_INPUT"),
        ("first: 1, last: 1", "INVALID_INPUT"),
        ('after: "nonsense"', "INVALID_INPUT"),
        pytest.param(
            f'after: "{b64encode(b"orderedcursor:" + b"[" * 50_000).decode()}"',
            "INVALID_INPUT",
            id="deep",
        ),
        ('after: "żółć\\u0000"', "INVALID_INPUT"),
        ('before: "b3JkZXJlZGN1cnNvcjpbIngiLCJ5Il0="', "INVALID_INPUT"),
    ],
)
def test_bad_paging_is_refused_by_name(site, arguments, code):
    (error,) = site.client().post(f"{{ matches({arguments}) {{ {PAGE} }} }}")["errors"]
    assert error["extensions"]["code"] == code


@pytest.mark.parametrize("field", ["myMatches", "matches"])
def test_the_number_of_queries_does_not_grow_with_the_page(site, count_queries, field):
    guest, counts = site.guest(), []
    for _ in range(8):
        guest.play(guest.create(bots=["EASY"])["match"]["id"], FLEET)
    for size in (1, 8):
        with count_queries() as queries:
            page = guest.query(f"{{ {field}(first: {size}) {{ nodes {{ {MATCH} }} }} }}")
        assert [len(match["moves"]) for match in page[field]["nodes"]] == [1] * size
        counts.append(len(queries))
    assert counts == [4, 4]


def test_a_page_has_twenty_unless_asked_and_knows_what_lies_behind_its_cursor(site):
    guest = site.guest()
    made = [guest.create()["match"]["id"] for _ in range(21)]
    query = f"""query($after: String, $before: String, $last: Int) {{
        matches(after: $after, before: $before, last: $last) {{ {PAGE} }}
    }}"""

    def page(**variables):
        found = guest.query(query, **variables)["matches"]
        info = found["pageInfo"]
        return (len(found["edges"]), info["hasPreviousPage"], info["hasNextPage"]), info

    first, info = page()
    assert first == (20, False, True)
    assert page(after=info["endCursor"])[0] == (1, True, False)
    assert page(before=info["endCursor"], last=20)[0] == (19, False, True)
    assert listed(guest, "matches(last: 1)") == made[:1]


def test_a_cursor_of_the_first_release_still_marks_its_place(site):
    guest = site.guest()
    older, newer = (guest.create()["match"]["id"] for _ in range(2))
    place = f'orderedcursor:["{guest.match(newer, "createdAt")["createdAt"]}","{newer}"]'
    assert listed(guest, f'matches(after: "{b64encode(place.encode()).decode()}")') == [older]
