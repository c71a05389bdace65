"""Puts names in the alphabetical order of the reader's language."""

import re
from functools import lru_cache

from django.utils.translation import get_language

from foundation.text import fold_case, searchable

#: Letters with a place of their own, in their order. Any other accent only breaks a tie.
_OWN_LETTERS = {"pl": "ąćęłńóśźż"}


def alphabetical(name: str) -> tuple[str, str, str]:
    """A sort key. Case makes no difference, and 2 comes before 10."""
    own = _OWN_LETTERS.get((get_language() or "").partition("-")[0], "")
    folded = fold_case(name)
    padded = re.sub("[0-9]+", lambda number: number[0].zfill(9), folded)
    return "".join(_weight(character, own) for character in padded), folded, name


@lru_cache(maxsize=4096)
def _weight(character: str, own_letters: str) -> str:
    """Each plain letter, followed by how far after it this one comes."""
    plain = " " if character == " " else searchable(character)
    return "".join(letter + chr(own_letters.find(character) + 1) for letter in plain)
