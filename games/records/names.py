"""Turns names between their spellings: `first_seat`, `firstSeat` and `First seat`."""

import re


def camel(name: str) -> str:
    first, *rest = re.split(r"[_\s]+", name.lower())
    return first + "".join(word.capitalize() for word in rest)


def snake(name: str) -> str:
    return re.sub("[A-Z]", lambda capital: "_" + capital[0].lower(), name)


def label(name: str) -> str:
    return snake(name).replace("_", " ").capitalize()
