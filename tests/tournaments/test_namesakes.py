"""No two entrants of a tournament have the same name."""

from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection
from django.utils import timezone

from games.models import Deck
from players.models import Player
from tests.players.calls import do
from tests.tournaments.test_changing import CARDS
from tournaments.models import AuditEntry, Entrant, Tournament


def names(event):
    return [entrant["name"] for entrant in event.read("entrants { name }")["entrants"]]


def migrate():
    module = import_module("tournaments.migrations.0004_fill_namesakes_and_source_deck")
    for operation in module.Migration.operations:
        operation.code(apps, SimpleNamespace(connection=connection))


def test_a_namesake_gets_a_number_and_a_guest_gives_way_to_an_account(site, online):
    event = online(["Kuba", "KUBA", "Kuba (3)"], start=False)
    assert names(event) == ["Kuba", "KUBA (2)", "Kuba (3)"]
    event.do("joinTournament", by=site.account("Kuba"))
    assert names(event) == ["Kuba (4)", "KUBA (2)", "Kuba (3)", "Kuba"]


def test_whoever_takes_another_entrants_name_later_gets_the_number(online):
    event = online(["Ola", "Kuba"])
    do(event.people["Ola"], "changeName", name="Kub\u0430")
    assert names(event) == ["Kub\u0430 (2)", "Kuba"]
    do(event.people["Ola"], "changeName", name="Ola")
    assert names(event) == ["Ola", "Kuba"]


def test_stored_entrants_who_now_have_the_same_name_all_stay(over_the_board):
    event = over_the_board(["Ola O'Hara", "B", "Ola O'Hara (2)"])
    Entrant.objects.filter(seed=2).update(written_name="Ola O’Hara")
    migrate()
    assert names(event) == ["Ola O'Hara", "Ola O’Hara (3)", "Ola O'Hara (2)"]
    id = event.entrant_id("Ola O’Hara (3)")
    assert event.attempt("renameEntrant", entrantId=id, name="ola o'hara")["code"] == "NAME_TAKEN"
    event.do("renameEntrant", entrantId=id, name="Ola Nowak")
    assert names(event)[1] == "Ola Nowak"


def test_stored_tournaments_find_their_decks_and_lose_their_deleted_actors(online):
    deck = Deck.objects.create(name="Box", cards=CARDS)
    event = online("A", start=False, game="KOD", kod={"deck": "Box"})
    for change in ({"name": "Renamed"}, {"name": "Box", "cards": f"{CARDS}\n##### RED"}):
        Tournament.objects.update(source_deck=None)
        Deck.objects.update(**change)
        migrate()
        assert Tournament.objects.get().source_deck == deck
    Player.objects.filter(name="A").update(deleted_at=timezone.now(), is_active=False)
    leaver = Player.objects.get(name="A")
    AuditEntry.objects.create(tournament_id=event.id, action="REMOVED", actor=leaver)
    migrate()
    assert [entry.actor for entry in AuditEntry.objects.all()][1:] == [leaver, None]
