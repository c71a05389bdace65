"""Entrants' clubs: they tell namesakes apart, and narrow the standings."""

from random import Random

import pytest

from foundation.refusals import Refusal
from foundation.text import fold
from players.models import Player
from tests.api.rest.calls import get, post, put
from tests.players.calls import do
from tests.tournaments.test_namesakes import names
from tournaments import services
from tournaments.models import AuditEntry, Entrant
from tournaments.services import Newcomer, accounts


@pytest.fixture
def school(over_the_board):
    """`school("Jan/5a Ola")` has not started."""

    def create(entrants):
        event = over_the_board("", start=False)
        for name, _slash, club in (each.partition("/") for each in entrants.split()):
            event.do("addNamedEntrant", name=name, club=club)
        return event

    return create


def set_club(event, name, club, by=None):
    return event.attempt("setEntrantClub", by, entrantId=event.entrant_id(name), club=club)


def test_a_name_shows_its_club_only_while_it_has_a_namesake(school):
    event = school("Jan/5a Ola/5a Jan/5b")
    assert names(event) == ["Jan (5a)", "Ola", "Jan (5b)"]
    event.do("renameEntrant", entrantId=event.entrant_id("Jan (5b)"), name="Jan (5b)")
    event.do("renameEntrant", entrantId=event.entrant_id("Jan (5b)"), name="Ola")
    assert names(event) == ["Jan", "Ola (5a)", "Ola (5b)"]
    event.withdraw("Ola (5a)")
    assert event.read("entrants { name club }")["entrants"] == [
        {"name": "Jan", "club": "5a"},
        {"name": "Ola", "club": "5b"},
    ]


def test_namesakes_need_clubs_that_differ(school):
    event = school("Jan/5a Jan/5b Ola")
    for name, club in [("JAN", "5A"), ("Jan", ""), ("Ola", "5a"), ("Jan (5a)", "")]:
        assert event.attempt("addNamedEntrant", name=name, club=club)["code"] == "NAME_TAKEN"
    for club in ("5a", ""):
        assert set_club(event, "Jan (5b)", club)["code"] == "NAME_TAKEN"
    for club in ("x" * 81, "a\0b"):
        assert set_club(event, "Ola", club)["field"] == "club"
    assert names(event) == ["Jan (5a)", "Jan (5b)", "Ola"]


def test_only_the_organiser_sets_a_players_club_and_it_takes_the_place_of_a_number(online):
    event = online(["Kuba", "KUBA"])
    assert set_club(event, "Kuba", "Legia", by=event.people["Kuba"])["code"] == "FORBIDDEN"
    assert set_club(event, "KUBA (2)", " Legia ") is None
    assert names(event) == ["Kuba", "KUBA (Legia)"]
    assert set_club(event, "Kuba", "legia") is None
    assert names(event) == ["Kuba", "KUBA (2)"]
    assert set_club(event, "Kuba", "Wisła") is None
    assert names(event) == ["Kuba (Wisła)", "KUBA (Legia)"]
    do(event.people["KUBA"], "changeName", name="Jakub")
    assert names(event) == ["Kuba", "Jakub"]


def test_a_club_is_in_a_players_data_and_goes_with_their_account(online):
    event = online("ABC")
    set_club(event, "A", "Szkoła 12")
    player = Player.objects.get(name="A")
    assert accounts.data_of(player=player)["tournamentsEntered"][0]["club"] == "Szkoła 12"
    do(event.people["A"], "deleteAccount")
    assert event.read("clubs") == {"clubs": []}
    assert "Szkoła" not in str(list(AuditEntry.objects.values()))


def test_names_stay_unique_whatever_is_added_renamed_and_removed(school):
    event, rng = school(""), Random(1)
    by = {"player": Player.objects.get(pk=event.organiser.id)}
    refused = 0
    for _ in range(150):
        name = rng.choice(["Jan", "JAN", "Jan (a)", "Jan (2)", "Jan (a) (2)"])
        club = rng.choice(["", "a", "A", "b", "2", "a) (2"])
        ids = list(Entrant.objects.values_list("pk", flat=True))
        try:
            match rng.randrange(4) if ids else 0:
                case 0 | 1:
                    newcomers = [Newcomer(name, club)]
                    services.add_named_entrants(**by, tournament_id=event.id, names=newcomers)
                case 2:
                    services.rename_entrant(**by, entrant_id=rng.choice(ids), name=name, club=club)
                case 3:
                    services.withdraw_entrant(**by, entrant_id=rng.choice(ids))
        except Refusal:
            refused += 1
        shown = [fold(entrant.name) for entrant in Entrant.objects.all()]
        assert len(set(shown)) == len(shown)
    assert 0 < refused < 100


def test_a_clubs_standings_keep_their_ranks_and_add_their_own(school):
    event = school("A/10a B/5b C/5B D/5b E")
    event.do("startTournament")
    event.score("A 17-5 B", "C 17-0 E", "D 17-2 E")
    assert event.read("clubs") == {"clubs": ["5b", "10a"]}

    def table(club):
        rows = event.read(f'standings(club: "{club}") {{ entrant {{ name }} rank clubRank }}')
        return [(r["entrant"]["name"], r["rank"], r["clubRank"]) for r in rows["standings"]]

    assert table("5B") == [("C", 1, 1), ("D", 1, 1), ("B", 4, 3)]
    assert table("")[-2:] == [("B", 4, 3), ("E", 5, None)]
    assert table("6c") == []
    event.withdraw("C")
    assert table("5b")[-1] == ("C", None, None)


def test_rest_has_clubs_too(site, school):
    event = school("A/5a")
    cup = f"/tournaments/{event.id}"
    added = post(event.organiser, f"{cup}/entrants", name="A", club="5b", rating=1500)["entrants"]
    assert (added[1]["name"], added[1]["listedRating"]) == ("A (5b)", 1500)
    changed = put(event.organiser, f"/entrants/{added[0]['id']}/club", club="6/7")
    assert changed["clubs"] == ["5b", "6/7"]
    (row,) = get(site.client(), f"{cup}/standings", club="6/7")
    assert (row["entrant"]["name"], row["clubRank"]) == ("A (6/7)", 1)
