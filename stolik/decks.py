"""Cards that organisers can enter in the admin, for a house rule to choose by name."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple, Self

from stolik.errors import InvalidSetup
from stolik.views import Rows


class Picture(NamedTuple):
    """One card, for the admin's preview."""

    #: As it is written in the deck.
    text: str
    rows: Rows = ()
    #: Phrases to show under it.
    caption: Sequence[str] = ()
    #: A CSS colour, for a dot beside the caption.
    color: str = ""


class Deck(ABC):
    """The type of a house rule named `deck`, whose default is the standard deck.

    `str()` gives the text that `parse` reads. A match keeps a copy of it.
    """

    __slots__ = ()

    #: Tells an organiser how to write the cards.
    guide: ClassVar[str] = ""
    #: Words of that text that may also be typed as the translation of a phrase.
    keywords: ClassVar[Mapping[str, str]] = {}

    name: str

    @classmethod
    @abstractmethod
    def parse(cls, name: str, text: str) -> Self:
        """Raises `UnreadableDeck`, or any other `InvalidSetup`."""

    @abstractmethod
    def __str__(self) -> str: ...

    @abstractmethod
    def pictures(self) -> Sequence[Picture]: ...


class UnreadableDeck(InvalidSetup):
    """Holds every bad card, with the line on which it starts, and reads as the first."""

    def __init__(self, problems: list[tuple[int, InvalidSetup]]) -> None:
        first = problems[0][1]
        super().__init__(first.sentence, **first.details)
        self.problems = problems
