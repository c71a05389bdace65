"""What a cell looks like: a name, a word, a number before a name."""

import re

from tournaments.importer.rows import mostly

#: A number or bullet before a name, or the apostrophe that keeps a cell from being a formula.
_PREFIX = re.compile(
    r"^((\d{1,3}(\.\)|[.)])|\(\d{1,3}\)|[a-z]\)|[•·◦▪●]) ?(?=[^\W\d])|[-*–—] (?=\w)|'(?=[=+@-]))"
)
#: It may as well be part of the name, as in "50 Cent", unless the other rows have one too.
_NUMBER = re.compile(r"^(#|[Nn][or]\.? ?)?\d{1,4}( ?[-–—:/.)] ?| )(?=[^\W\d])")
_ROMAN_NUMBER = re.compile(r"^[IVXL]{1,7}[.)] ")
_PARTICLES = {"van", "von", "der", "den", "de", "del", "la", "le", "da", "di", "dos", "bin", "y"}


def bare(cell: str) -> str:
    return _PREFIX.sub("", cell)


def numbering(names: list[str]) -> re.Pattern[str] | None:
    """The numbers with which most of the names begin, if they do."""
    if len(names) > 1 and mostly(map(_NUMBER.match, names)):
        return _NUMBER
    has_a_second = any(name.startswith(("II.", "II)")) for name in names)  # or they are initials
    return _ROMAN_NUMBER if has_a_second and mostly(map(_ROMAN_NUMBER.match, names)) else None


def is_words(cell: str) -> bool:
    return "@" not in cell and 2 * sum(map(str.isalpha, bare(cell))) > len(bare(cell))


def is_one_word(cell: str) -> bool:
    return is_words(cell) and " " not in _NUMBER.sub("", bare(cell))


def is_code(cell: str) -> bool:
    """Such as a sex, a chess title or a country."""
    return cell.isascii() and (len(cell) == 1 or (len(cell) <= 3 and cell.isupper()))


def is_like_a_name(text: str) -> bool:
    """A few words, none of which starts with a small letter, and no digits."""
    text = _NUMBER.sub("", bare(text))
    parts = [word for word in text.split() if word not in _PARTICLES]
    is_prose = any(word.islower() for word in parts) or re.search(r"[\d:;|@]|,.*,| .*, .* ", text)
    return 0 < len(parts) <= 5 and is_words(text) and not is_prose
