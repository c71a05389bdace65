from contextlib import suppress
from itertools import count, groupby
from operator import itemgetter
from typing import Any

from django.db import migrations
from django.db.models import F

from foundation.text import fold
from stolik import InvalidSetup
from stolik_kod import rules as kod


def number_namesakes(apps: Any, schema_editor: Any) -> None:
    """Nobody is merged or renamed. Accounts keep the plain name first, and then lower seeds."""
    entrants = apps.get_model("tournaments", "Entrant").objects.using(
        schema_editor.connection.alias
    )
    rows = entrants.order_by("tournament_id", "player__is_guest", "seed").values_list(
        "tournament_id", "pk", "player__name", "written_name"
    )
    for _tournament, field in groupby(list(rows), itemgetter(0)):
        names = {pk: player or written for _id, pk, player, written in field}
        seen, taken = set(), set(map(fold, names.values()))
        for pk, name in names.items():
            if fold(name) in seen:
                number = next(n for n in count(2) if fold(f"{name} ({n})") not in taken)
                taken.add(fold(f"{name} ({number})"))
                entrants.filter(pk=pk).update(name_number=number)
            seen.add(fold(name))


def find_source_decks(apps: Any, schema_editor: Any) -> None:
    """By name, or else by cards: a copy has kept nothing more of its source."""
    alias = schema_editor.connection.alias
    tournaments = apps.get_model("tournaments", "Tournament").objects.using(alias)
    copies = tournaments.filter(game="KOD", source_deck=None)
    decks = list(apps.get_model("games", "Deck").objects.using(alias))
    for deck in decks:
        copies.filter(house_rules__deck__name=deck.name).update(source_deck=deck)
    for deck in decks:
        with suppress(InvalidSetup):
            cards = str(kod.Deck.parse(deck.name, deck.cards))
            copies.filter(house_rules__deck__cards=cards).update(source_deck=deck)


def clear_deleted_actors(apps: Any, schema_editor: Any) -> None:
    """What followed from a deletion was logged as the deleted player's own doing."""
    log = apps.get_model("tournaments", "AuditEntry").objects.using(schema_editor.connection.alias)
    log.filter(at__gte=F("actor__deleted_at")).update(actor=None)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_namesakes_and_source_deck")]

    operations = [
        migrations.RunPython(number_namesakes, migrations.RunPython.noop),
        migrations.RunPython(find_source_decks, migrations.RunPython.noop),
        migrations.RunPython(clear_deleted_actors, migrations.RunPython.noop),
    ]
