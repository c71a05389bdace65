"""Checks, compares and quotes the short texts that users type, such as names."""

import re
import unicodedata
from functools import lru_cache

from django.utils.translation import gettext as _

from foundation.look_alikes import plain_letters, plain_punctuation
from foundation.refusals import invalid

_CONTROLS = ("Cc", "Cs")
# Phones wrap a copied name in these, and they would reorder the text around it. Other format
# characters, such as the joiners that Persian and emoji need, are kept.
_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
# Characters that draw nothing: the grapheme joiner, Hangul fillers, the empty Braille cell.
_BLANKS = frozenset("\u034f\u115f\u1160\u2800\u3164\uffa0")
# The rest of what Unicode says to ignore, and the blanks of music and of Khitan.
_MORE_BLANKS = re.compile(
    "[\u17b4\u17b5\u2065\ufff0-\ufff8\ufffc\U00016fe4\U0001d159\U000e0000-\U000e0fff]"
)
_LETTER_WITH_STROKE = re.compile("LATIN SMALL LETTER ([A-Z]) WITH ")
_SPELT_OUT = {"æ": "ae", "œ": "oe", "ð": "d", "þ": "th", "ı": "i"}


def clean_line(text: str, *, field: str, max_length: int) -> str:
    """One line of text in any script: composed, trimmed, with single spaces, and not empty."""
    too_long = invalid(field, _("Use at most %(count)d characters.") % {"count": max_length})
    if len(text) > 8 * max_length:
        raise too_long
    text = unicodedata.normalize("NFC", _DIRECTION_MARKS.sub("", text).strip())
    if any(unicodedata.category(c) in _CONTROLS for c in text):
        raise invalid(field, _("Leave out control characters, such as line breaks and NUL."))
    text = " ".join(text.split())
    if len(text) > max_length:
        raise too_long
    if all(unicodedata.category(c)[0] in "MZ" for c in fold(text)):
        raise invalid(field, _("Give at least one visible character."))
    return text


def fold(text: str) -> str:
    """The one definition of "the same name": two names are the same if they fold alike.

    Case, Unicode form, invisible characters, the style of apostrophes and dashes, and look-alikes
    from other alphabets make no difference. Accents do (Łucja, Lucja), and so do any two ASCII
    letters or digits (Ala, Aia). Accounts store it, so a change here needs a migration.
    """
    words = _plain(text).split()
    return unicodedata.normalize("NFC", " ".join(map(plain_letters, words)))


def fold_case(text: str) -> str:
    """The first step of `fold`. It alone tells apart the accounts that 1.0.0 let look alike."""
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    visible = "".join(c for c in folded if not _is_invisible(c))
    return " ".join(unicodedata.normalize("NFC", visible).split())


def searchable(text: str) -> str:
    """The text with no case and no accents, as people type it into a search box."""
    return unicodedata.normalize("NFC", " ".join("".join(map(_bare, _plain(text))).split()))


def isolate(name: object) -> str:
    """A name for a line of plain text, where a right-to-left one would reorder its neighbours."""
    text = _DIRECTION_MARKS.sub("", str(name))
    if any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in text):
        return f"\u2068{text}\u2069"
    return text


def _plain(text: str) -> str:
    return plain_punctuation(unicodedata.normalize("NFD", _MORE_BLANKS.sub("", fold_case(text))))


@lru_cache(maxsize=4096)
def _bare(character: str) -> str:
    if unicodedata.combining(character):
        return ""
    if stroked := _LETTER_WITH_STROKE.match(unicodedata.name(character, "")):
        return stroked[1].lower()
    return _SPELT_OUT.get(character, character)


def _is_invisible(character: str) -> bool:
    return (
        unicodedata.category(character) == "Cf"
        or character in _BLANKS
        or "VARIATION SELECTOR" in unicodedata.name(character, "")
    )
