"""The lookup `name__loosely_contains="zak"`, which finds "Łukasz Żak" on either database.

SQLite knows the case of ASCII only, and PostgreSQL drops accents only with an extension. Both match
regular expressions, so each letter of the term becomes the class of all its forms.
"""

import re
from collections import defaultdict
from functools import cache
from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db.models import CharField, TextField
from django.db.models.lookups import Regex

from foundation.text import searchable

_LONGEST_TERM = 254
#: The alphabets that have case or accents, punctuation, kana and full-width forms.
_ALPHABETS = (range(0x20, 0x2300), range(0x3040, 0x3100), range(0xFF00, 0xFF60))


@CharField.register_lookup
@TextField.register_lookup
class LooselyContains(Regex):
    lookup_name = "loosely_contains"

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        term = searchable(str(self.rhs)[:_LONGEST_TERM])
        if not term or "\0" in term:
            raise EmptyResultSet
        return compiler.compile(Regex(self.lhs, _pattern(term)))


def _pattern(term: str) -> str:
    forms, parts = _forms(), []
    ignored = f"{_any_of(forms[''])}*"

    def letter(character: str) -> str:
        return _any_of(character + forms.get(character, "")) + ignored

    while term:
        if len(pair := term[:2]) == 2 and pair in forms:  # ß for ss
            parts.append(f"(?:{_any_of(forms[pair])}|{letter(pair[0])}{letter(pair[1])})")
            term = term[2:]
        else:
            parts.append(letter(term[0]))
            term = term[1:]
    return "".join(parts)


def _any_of(characters: str) -> str:
    return f"[{re.escape(characters)}]"


@cache
def _forms() -> dict[str, str]:
    """The characters that each searchable letter, or pair of them, stands for."""
    forms: dict[str, str] = defaultdict(str)
    for alphabet in _ALPHABETS:
        for character in map(chr, alphabet):
            if not character.isspace():
                forms[searchable(character)] += character
    return dict(forms)
