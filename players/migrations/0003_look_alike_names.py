"""Gives accounts the keys of the wider `fold`. Those that now clash keep their names and log-ins."""

from typing import Any

from django.db import migrations

from foundation.text import fold, fold_case
from players.usernames import namesake_username


def widen(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("players", "Player").objects
    taken, changed = {""}, {}  # a name may now count as invisible
    for pk, name, old in _accounts(players):
        key = namesake_username(name) if fold(name) in taken else fold(name)
        taken.add(key)
        if key != old:
            changed[pk] = key
    _store(players, changed)


def narrow(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("players", "Player").objects
    keys = ((pk, fold_case(name), old) for pk, name, old in _accounts(players))
    _store(players, {pk: key for pk, key, old in keys if key != old})


def _accounts(players: Any) -> Any:
    accounts = players.exclude(username=None).order_by("created_at", "pk")
    return accounts.values_list("pk", "name", "username").iterator()


def _store(players: Any, keys: dict[Any, str]) -> None:
    for pk in keys:  # one account's new key may be another's old one
        players.filter(pk=pk).update(username=None)
    for pk, key in keys.items():
        players.filter(pk=pk).update(username=key)


class Migration(migrations.Migration):
    dependencies = [("players", "0002_sent_forms")]

    operations = [migrations.RunPython(widen, narrow)]
