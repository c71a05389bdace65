"""Marks English text for translation, which is left to whoever shows it."""

from collections.abc import Callable, Mapping


class Phrase(str):
    """Text that has an entry in the message catalogue."""

    __slots__ = ()


def fill(sentence: str, details: Mapping[str, object], translate: Callable[[str], str]) -> str:
    """Translate a sentence and the phrases among its details, and put them together."""

    def show(detail: object) -> str:
        if isinstance(detail, tuple):
            return ", ".join(map(show, detail))
        return translate(detail) if isinstance(detail, Phrase) else str(detail)

    shown = {name: show(detail) for name, detail in details.items()}
    return translate(sentence) % shown if shown else translate(sentence)
