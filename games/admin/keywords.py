"""Lets a deck's keywords be typed and read in any language."""

import re
import unicodedata

from django.conf import settings
from django.utils import translation

from foundation.text import searchable
from stolik import Deck

_WORD = re.compile(r"[^\W\d_]+")


def to_stored(deck: Deck, text: str) -> str:
    """Lines stay as they are, so that problems are reported by the numbers that were typed."""
    names: dict[str, str] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            names |= {
                _stem(translation.gettext(label)): word for word, label in deck.keywords.items()
            }
    composed = unicodedata.normalize("NFC", text)
    return _WORD.sub(lambda word: names.get(_stem(word[0]), word[0]), composed)


def to_shown(deck: Deck, text: str) -> str:
    names = {word: translation.gettext(label).upper() for word, label in deck.keywords.items()}
    return _WORD.sub(lambda word: names.get(word[0], word[0]), text)


def _stem(word: str) -> str:
    """Polish adjectives end by gender: żółty, żółta, żółte, and niebieski, niebieskie."""
    return searchable(word).rstrip("aeiy")
