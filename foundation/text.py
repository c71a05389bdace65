"""Checks the short texts that users type, such as names."""

import unicodedata

from django.utils.translation import gettext as _

from foundation.refusals import invalid

_CONTROLS = ("Cc", "Cs")
# These reorder the text around a name. Other format characters, such as the joiners that Persian
# and emoji need, are allowed.
_DIRECTION_OVERRIDES = frozenset(map(chr, (*range(0x202A, 0x202F), *range(0x2066, 0x206A))))
# Characters that draw nothing: the grapheme joiner, Hangul fillers, the empty Braille cell.
_BLANKS = frozenset("\u034f\u115f\u1160\u2800\u3164\uffa0")


def clean_line(text: str, *, field: str, max_length: int) -> str:
    """One line of text in any script: composed, trimmed, with single spaces, and not empty."""
    too_long = invalid(field, _("Use at most %(count)d characters.") % {"count": max_length})
    if len(text) > 8 * max_length:
        raise too_long
    text = unicodedata.normalize("NFC", text.strip())
    if any(unicodedata.category(c) in _CONTROLS or c in _DIRECTION_OVERRIDES for c in text):
        raise invalid(field, _("Leave out control characters, such as line breaks and NUL."))
    text = " ".join(text.split())
    if len(text) > max_length:
        raise too_long
    if not fold(text):
        raise invalid(field, _("Give at least one visible character."))
    return text


def fold(text: str) -> str:
    """What texts have in common if they differ only in case, Unicode form or invisible marks."""
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    visible = "".join(c for c in folded if not _is_invisible(c))
    return " ".join(unicodedata.normalize("NFC", visible).split())


def _is_invisible(character: str) -> bool:
    return (
        unicodedata.category(character) == "Cf"
        or character in _BLANKS
        or "VARIATION SELECTOR" in unicodedata.name(character, "")
    )
