"""What a cell looks like: a name, a word, a number before a name."""

import re

#: A number or bullet before a name, or the apostrophe that keeps a cell from being a formula.
_PREFIX = re.compile(
    r"^((\d{1,3}(\.\)|[.)])|\(\d{1,3}\)|[a-z]\)|[•·◦▪●]) ?(?=[^\W\d])|[-*–—] (?=\w)|'(?=[=+@-]))"
)
#: It may as well be part of the name, as in "50 Cent", unless the other rows have one too.
NUMBER = re.compile(r"^(#|[Nn][or]\.? ?)?\d{1,4}( ?[-–—:/.)] ?| )(?=[^\W\d])")
_PARTICLES = {"van", "von", "der", "den", "de", "del", "la", "le", "da", "di", "dos", "bin", "y"}


def bare(cell: str) -> str:
    return _PREFIX.sub("", cell)


def is_words(cell: str) -> bool:
    return "@" not in cell and 2 * sum(map(str.isalpha, bare(cell))) > len(bare(cell))


def is_one_word(cell: str) -> bool:
    return is_words(cell) and " " not in bare(cell)


def is_code(cell: str) -> bool:
    """Such as a sex, a chess title or a country."""
    return cell.isascii() and (len(cell) == 1 or (len(cell) <= 3 and cell.isupper()))


def is_like_a_name(text: str) -> bool:
    """A few words, none of which starts with a small letter, and no digits."""
    text = NUMBER.sub("", bare(text))
    parts = [word for word in text.split() if word not in _PARTICLES]
    is_prose = any(word.islower() for word in parts) or re.search(r"[\d:;|@]|,.*,| .*, .* ", text)
    return 0 < len(parts) <= 5 and is_words(text) and not is_prose
