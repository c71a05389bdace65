"""Puts players' names, house rules, moves and their answers into the reader's language."""

from typing import Any

from django.template.defaultfilters import yesno
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from foundation.text import isolate
from games.bots import Level
from games.records.names import label
from games.rules.kod import STANDARD_DECK
from players.models import Player

_BOTS = {Level.EASY: _("Easy bot"), Level.MEDIUM: _("Medium bot"), Level.HARD: _("Hard bot")}
_RULES = {
    "ships_may_touch": _("Ships may touch"),
    "extra_shot_on_hit": _("A hit earns another shot"),
    "sunk_report": _("When a ship sinks"),
    "must_claim": _("A code wins only if it is claimed"),
    "allow_mirror": _("A mirror image of the pattern counts"),
    "diagonals_spoil": _("A ball at a corner spoils a code too"),
    "swap_bans_both": _("A swap bans both of its colours"),
    "move_limit": _("Moves until a draw"),
    "deck": _("Deck"),
}
_CHOICES = {
    "PLAIN": _("say only “sunk”"),
    "SHIP": _("name the ship"),
    "CELLS": _("name it and show where it lay"),
}
_MOVES = {"fleet": pgettext_lazy("move", "fleet"), "pass": pgettext_lazy("move", "pass")}
_ANSWERS = {
    "MISS": pgettext_lazy("shot", "miss"),
    "HIT": pgettext_lazy("shot", "hit"),
    "SUNK": pgettext_lazy("shot", "sunk"),
}


def player_name(player: Player) -> str:
    """The names that the server gives are stored in English."""
    if player.deleted_at:
        return str(_("Deleted player"))
    if player.bot_level:
        return f"{_BOTS[Level(player.bot_level)]}{player.name.partition(' bot')[2]}"
    return player.name


def player_in_line(player: Player) -> str:
    """For a line of plain text. A guest is marked, as their name may be an account's."""
    name = isolate(player_name(player))
    is_marked = player.is_guest and not player.deleted_at
    return _("%(name)s (guest)") % {"name": name} if is_marked else name


def rule_label(rule: str) -> str:
    return str(_RULES.get(rule) or label(rule))


def choice_label(value: object) -> str:
    return str(_CHOICES.get(str(value), value))


def deck_label(name: str) -> str:
    return str(pgettext_lazy("deck", "standard")) if name == STANDARD_DECK.name else isolate(name)


def describe_rule(rule: str, value: Any) -> str:
    """The value is as `HouseRules.dump` gives it."""
    if isinstance(value, bool):
        value = yesno(value)
    shown = deck_label(value["name"]) if rule == "deck" else choice_label(value)
    return f"{rule_label(rule)}: {shown}"


def describe_move(notation: str) -> str:
    word, space, rest = notation.partition(" ")
    return f"{_MOVES.get(word, word)}{space}{rest}"


def describe_answer(answer: str | None) -> str:
    return str(_ANSWERS.get(answer, answer)) if answer else ""
