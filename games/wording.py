"""Puts players' names, house rules, moves and their answers into the reader's language."""

from typing import Any

from django.template.defaultfilters import yesno
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from foundation.text import isolate
from games.models.deck import standard_deck
from games.records.names import label
from games.registry import ENDINGS, GAMES
from players.models import Player
from stolik import AnyGame, Level

_BOTS = {Level.EASY: _("Easy bot"), Level.MEDIUM: _("Medium bot"), Level.HARD: _("Hard bot")}


def player_name(player: Player) -> str:
    """The names that the server gives are stored in English."""
    if player.deleted_at:
        return str(_("Deleted player"))
    if player.bot_level:
        return f"{_BOTS[Level(player.bot_level)]}{player.name.partition(' bot')[2]}"
    return player.name


def plain_player_name(player: Player) -> str:
    """For a line of plain text. A guest is marked, as their name may be an account's."""
    name = isolate(player_name(player))
    is_marked = player.is_guest and not player.deleted_at
    return _("%(name)s (guest)") % {"name": name} if is_marked else name


def deck_label(game: str, name: str) -> str:
    standard = standard_deck(game)
    return (
        str(pgettext_lazy("deck", "standard"))
        if standard and name == standard.name
        else isolate(name)
    )


def describe_rule(game: str, rule: str, value: Any) -> str:
    """The value is as `HouseRules.dump` gives it. The game may since have lost the rule."""
    option = GAMES[game].house_rules.options().get(rule) if game in GAMES else None
    choices = option.choices.items() if option else ()
    labels = {getattr(choice, "value", choice): gettext(text) for choice, text in choices}

    def show(value: Any) -> str:
        if isinstance(value, dict):
            return deck_label(game, value["name"])
        if isinstance(value, list):
            return ", ".join(map(show, value)) or "—"
        if isinstance(value, bool):
            return str(yesno(value))
        return labels.get(value, isolate("—" if value is None else str(value)))

    return f"{gettext(option.label) if option else label(rule)}: {show(value)}"


def describe_ending(reason: str) -> str:
    """That of an uninstalled game goes by its name."""
    return gettext(ENDINGS[reason]) if reason in ENDINGS else label(reason.lower()).lower()


def describe_move(game: type[AnyGame], text: str) -> str:
    """A move, or the answer to one."""
    word, space, rest = text.partition(" ")
    return f"{gettext(game.words[word])}{space}{rest}" if word in game.words else text
