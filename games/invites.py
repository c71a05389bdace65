"""Invite codes that a person can read aloud."""

import secrets

# No character that is mistaken for another (0 O, 1 I L, 2 Z, 5 S, 8 B, U V), and no vowel to
# spell a word with.
ALPHABET = "CDFGHJKMNPRTWX34679"
GROUPS, GROUP_LENGTH = 3, 3
CODE_LENGTH = GROUPS * (GROUP_LENGTH + 1) - 1


def new_code() -> str:
    return read_code("".join(secrets.choice(ALPHABET) for _ in range(GROUPS * GROUP_LENGTH)))


def read_code(typed: str) -> str:
    """A code as it is stored, whatever its case, spaces and dashes."""
    letters = "".join(c for c in typed[: 8 * CODE_LENGTH].upper() if c.isalnum())
    return "-".join(letters[at : at + GROUP_LENGTH] for at in range(0, len(letters), GROUP_LENGTH))
