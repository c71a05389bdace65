"""Tells apart entrants who have the same name: "Kuba (5b)" by his club, or else "Kuba (2)"."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import count
from typing import TYPE_CHECKING

from foundation.text import fold

if TYPE_CHECKING:
    from tournaments.models import Entrant


def numbered(name: str, number: int) -> str:
    return name if number == 1 else f"{name} ({number})"


def told_apart(name: str, club: str, number: int = 1) -> str:
    return numbered(f"{name} ({club})" if club else name, number)


def settle(field: Sequence["Entrant"], changed: Sequence["Entrant"] = ()) -> list["Entrant"]:
    """Make the field's names differ, without saving, and give those who are now shown otherwise.

    `changed` are those of them who are new, or have a new name or club. They choose in this order.
    """
    before = {each: (each.name_has_club, each.name_number) for each in field}
    own_names = {each: fold(each.own_name) for each in field}
    clubs = defaultdict(set)
    for each in field:
        clubs[own_names[each]].add(fold(each.club))
    choosing = dict.fromkeys(changed)
    for each in field:
        needs_club = bool(each.club) and len(clubs[own_names[each]]) > 1
        if needs_club != each.name_has_club:
            each.name_has_club, choosing[each] = needs_club, None
    taken = {fold(each.name) for each in field if each not in choosing}
    for each in choosing:
        name = told_apart(each.own_name, each.club if each.name_has_club else "")
        each.name_number = _free_number(name, taken)
        taken.add(fold(each.name))
    return [each for each in choosing if before[each] != (each.name_has_club, each.name_number)]


def _free_number(name: str, taken: Collection[str]) -> int:
    return next(number for number in count(1) if fold(numbered(name, number)) not in taken)
