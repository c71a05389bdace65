"""Comparing the formats, through the API."""

from urllib.parse import urlencode

import pytest

from tests.api.rest.calls import call, get, problem

SETTINGS = ("format", "swissRounds", "tableSize", "groups", "finalists", "cycles")


def test_every_option_can_be_created_and_started_as_it_is_given(site, over_the_board):
    asked = {"game": "KOD", "entrants": 8, "sets": 2, "minutes": 90}
    options = get(site.client(), "/format-options", **asked)
    assert len(options) == 7
    for option in options:
        event = over_the_board("ABCDEFGH", game="KOD", **{name: option[name] for name in SETTINGS})
        opening = event.read("rounds { pairings { id } }")["rounds"][0]
        assert len(opening["pairings"]) == option["tables"]


def test_a_games_own_length_is_used_unless_another_is_given(site):
    fields = "{ title rounds games minutes fits isRecommended }"
    answer = site.client().query(f"""{{
        own: formatOptions(game: FLOTYLLA, entrants: 4, minutes: 60) {fields}
        quick: formatOptions(game: FLOTYLLA, entrants: 4, minutes: 60, gameMinutes: 7) {fields}
    }}""")
    assert list(answer["own"][0].values()) == ["Round robin", 3, 6, 69, False, False]
    assert list(answer["quick"][0].values()) == ["Round robin", 3, 6, 30, True, True]


@pytest.mark.parametrize(
    "wrong", [{"entrants": 1}, {"entrants": 1025}, {"sets": 0}, {"minutes": -5}, {"gameMinutes": 0}]
)
def test_a_number_that_makes_no_sense_is_refused_by_its_name(site, wrong):
    query = urlencode({"game": "KOD", "entrants": 8, **wrong})
    assert problem(call(site.client(), "GET", f"/format-options?{query}"))[1:3] == (
        "INVALID_INPUT",
        *wrong,
    )
