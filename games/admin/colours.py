"""Lets the colours of a deck be typed and read in any language. They are stored in English."""

import re
import unicodedata

from django.conf import settings
from django.utils import translation

from foundation.text import searchable
from games.rules.kod.board import CODE_COLORS

_WORD = re.compile(r"[^\W\d_]+")


def to_stored(text: str) -> str:
    """Lines stay as they are, so that problems are reported by the numbers that were typed."""
    names: dict[str, str] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            names |= {_stem(translation.gettext(each.label)): each.name for each in CODE_COLORS}
    composed = unicodedata.normalize("NFC", text)
    return _WORD.sub(lambda word: names.get(_stem(word[0]), word[0]), composed)


def to_shown(text: str) -> str:
    names = {each.name: translation.gettext(each.label).upper() for each in CODE_COLORS}
    return _WORD.sub(lambda word: names.get(word[0], word[0]), text)


def _stem(word: str) -> str:
    """Polish adjectives end by gender: żółty, żółta, żółte, and niebieski, niebieskie."""
    return searchable(word).rstrip("aeiy")
