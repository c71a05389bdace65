"""Code cards and decks, and the text in which they are written."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import stolik
from stolik import InvalidSetup, Picture, UnreadableDeck
from stolik import Phrase as _
from stolik_kod.rules.board import CODE_COLORS, Color

PATTERN_CELLS = 5
PATTERN_SPAN = 5
DECK_SIZES = range(4, 65)


@dataclass(frozen=True, slots=True)
class Card:
    #: Rows of `#` and `.`, with no empty margin.
    pattern: tuple[str, ...]
    forbidden: Color

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `.##/##./.#. RED`. Spaces or line ends may part the rows too."""
        *rows, color = text.replace("/", " ").split() or [""]
        forbidden = Color.__members__.get(color.upper())
        if forbidden is None or forbidden not in CODE_COLORS:
            raise InvalidSetup(
                _("End the card with its forbidden colour: RED, YELLOW, BLUE or GREEN.")
            )
        return cls(_pattern(rows), forbidden)

    @property
    def cells(self) -> frozenset[tuple[int, int]]:
        """The pattern as (row, column) pairs."""
        return _marked(self.pattern)

    def __str__(self) -> str:
        return f"{'/'.join(self.pattern)} {self.forbidden.name}"


def _marked(rows: Iterable[str]) -> frozenset[tuple[int, int]]:
    return frozenset(
        (y, x) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"
    )


def _pattern(rows: list[str]) -> tuple[str, ...]:
    if set("".join(rows)) - {"#", "."}:
        raise InvalidSetup(_("Draw the pattern with “#” and “.” only."))
    cells = _marked(rows)
    if len(cells) != PATTERN_CELLS:
        raise InvalidSetup(_("A pattern needs five “#”, not %(count)s."), count=len(cells))
    ys, xs = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
    if max(len(ys), len(xs)) > PATTERN_SPAN:
        raise InvalidSetup(_("A pattern must fit within five rows and five columns."))
    return tuple("".join("#" if (y, x) in cells else "." for x in xs) for y in ys)


@dataclass(frozen=True, slots=True)
class Deck(stolik.Deck):
    guide = _(
        "Draw each card as rows of “#” and “.” with five “#” in all, then name its forbidden "
        "colour: RED, YELLOW, BLUE or GREEN. Give each row a line, or part them with “/”, as in "
        "“.##/##./.#. RED”."
    )
    keywords = {color.name: color.label for color in CODE_COLORS}

    name: str
    cards: tuple[Card, ...]

    def __post_init__(self) -> None:
        if len(self.cards) not in DECK_SIZES:
            raise InvalidSetup(
                _("A deck needs %(least)s to %(most)s cards, not %(count)s."),
                least=DECK_SIZES[0],
                most=DECK_SIZES[-1],
                count=len(self.cards),
            )
        for position, card in enumerate(self.cards):
            if card in self.cards[:position]:
                raise InvalidSetup(_("The card %(card)s is there twice. Remove one."), card=card)

    @classmethod
    @lru_cache(maxsize=128)
    def parse(cls, name: str, text: str) -> Self:
        """Read cards one after another. Each ends with its colour, on one line or on several."""
        cards, problems = [], []
        for line, written in _split_cards(text):
            try:
                cards.append(Card.parse(written))
            except InvalidSetup as error:
                problems.append((line, error))
        if problems:
            raise UnreadableDeck(problems)
        return cls(name, tuple(cards))

    def __str__(self) -> str:
        return "\n".join(map(str, self.cards))

    def pictures(self) -> list[Picture]:
        return [
            Picture(
                str(card),
                card.pattern,
                (_("Forbidden colour"), card.forbidden.label),
                card.forbidden.name.lower(),
            )
            for card in self.cards
        ]


def _split_cards(text: str) -> Iterable[tuple[int, str]]:
    """A card ends at a line that ends in a letter, or at an empty line."""
    lines: list[str] = []
    for number, line in enumerate([*text.splitlines(), ""], 1):
        if line.strip():
            lines.append(line)
            if line.rstrip()[-1].isalpha():
                yield number - len(lines) + 1, "\n".join(lines)
                lines = []
        elif lines:
            yield number - len(lines), "\n".join(lines)
            lines = []


STANDARD_DECK = Deck.parse(
    "standard",
    """
    .##/##./.#. RED
    ##../.### RED
    .#../#### RED
    #.#/### RED
    ##./.##/.#. YELLOW
    ..##/###. YELLOW
    ..#./#### YELLOW
    #../#../### YELLOW
    #.../#### BLUE
    ##/##/#. BLUE
    ##./.#./.## BLUE
    ###/.#./.#. BLUE
    ...#/#### GREEN
    ##/##/.# GREEN
    .##/.#./##. GREEN
    #../##./.## GREEN
    """,
)
