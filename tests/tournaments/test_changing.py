"""Changing some of a tournament's settings, and what becomes of its deck."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Deck
from tests.api.rest.calls import call, get
from tournaments.models import Tournament

CARDS = ".##/##./.#. RED\n##### BLUE\n#.#.#/#...# GREEN\n##/##/#. YELLOW"
MORE_CARDS = f"{CARDS}\n##### RED"
COPY = "deckCopy { name sourceName sourceHasChanged }"


def cards():
    return Tournament.objects.get().house_rules["deck"]["cards"]


def test_only_what_is_given_changes(online):
    start = (timezone.now() + timedelta(days=1)).isoformat()
    options = {"cycles": 3, "playoffPlaces": 2, "startsAt": start, "clock": {"perMoveSeconds": 45}}
    event = online("A", start=False, game="KOD", kod={"mustClaim": True}, isPrivate=True, **options)
    path = f"/tournaments/{event.id}"
    before = get(event.organiser, path)
    assert event.change(name="Liga", isPrivate=None, kod={"moveLimit": 50}) is None
    after = call(event.organiser, "PATCH", path, {"playoffPlaces": None}).json()
    assert after == before | {
        "name": "Liga",
        "playoffPlaces": None,
        "rules": before["rules"] | {"moveLimit": 50},
        "version": before["version"] + 2,
    }
    assert event.change(game="FLOTYLLA", startsAt=None, flotylla={"sunkReport": "SHIP"}) is None
    assert event.read("startsAt cycles rules { ... on FlotyllaRules { sunkReport } }") == {
        "startsAt": None,
        "cycles": 3,
        "rules": {"sunkReport": "SHIP"},
    }


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"cycles": 5}, "cycles"),
        ({"overTheBoard": True}, "overTheBoard"),
        ({"kod": {"mustClaim": True}}, "kod"),
        ({"startsAt": "2001-01-01T00:00:00Z"}, "startsAt"),
    ],
    ids=str,
)
def test_a_bad_change_names_its_field_and_changes_nothing(online, changes, field):
    event = online("A", start=False)
    assert event.change(name="Liga", **changes)["field"] == field
    assert event.read("name") == {"name": "Club evening"}


def test_after_the_start_only_the_name_changes_and_only_by_the_organiser(site, over_the_board):
    event = over_the_board("AB")
    assert event.change(cycles=2)["code"] == "WRONG_STATE"
    assert event.change(name="Liga", cycles=1) is None
    event.organiser = site.guest()
    assert event.change(name="Mine")["code"] == "FORBIDDEN"
    assert event.read("name") == {"name": "Liga"}


def test_the_deck_stays_when_its_source_is_renamed_edited_or_deleted(online):
    Deck.objects.create(name="Box", cards=CARDS)
    event = online("", start=False, game="KOD", kod={"deck": "Box"})
    Deck.objects.update(name="Old box", cards=MORE_CARDS)
    assert event.change(kod={"mustClaim": True}) is None
    event.do("updateTournament", input={"name": "Liga", "game": "KOD", "kod": {"deck": "Box"}})
    assert cards() == CARDS
    assert list(event.read(COPY)["deckCopy"].values()) == ["Box", "Old box", True]

    assert event.change(kod={"deck": "Old box"}) is None
    Deck.objects.all().delete()
    assert event.change(name="Cup") is None
    assert cards() == MORE_CARDS
    assert list(event.read(COPY)["deckCopy"].values()) == ["Old box", None, False]

    event.do("updateTournament", input={"name": "Liga", "game": "KOD"})
    assert event.read(COPY) == {"deckCopy": None}
