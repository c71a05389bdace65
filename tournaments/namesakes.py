"""Tells apart entrants who have the same name: the second Kuba is "Kuba (2)"."""

from collections.abc import Iterable
from itertools import count

from foundation.text import fold


def numbered(name: str, number: int) -> str:
    return name if number == 1 else f"{name} ({number})"


def told_apart(name: str, club: str, number: int) -> str:
    return numbered(f"{name} ({club})" if club else name, number)


def free_number(name: str, others: Iterable[str]) -> int:
    """The lowest number that makes a name differ from the others, which have theirs already."""
    taken = set(map(fold, others))
    return next(number for number in count(1) if fold(numbered(name, number)) not in taken)
