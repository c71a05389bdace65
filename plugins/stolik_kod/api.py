"""Kod, as clients send and see it."""

from enum import StrEnum
from typing import Any, Self

from stolik.schema import ApiTypes, Setting, enum, field, shape
from stolik_kod import rules as kod
from stolik_kod.rules import GRID, Color
from stolik_kod.rules.board import SUPPLY_COLORS, in_order


class BallColor(StrEnum):
    RED = "RED"
    YELLOW = "YELLOW"
    BLUE = "BLUE"
    GREEN = "GREEN"
    GREY = "GREY"
    BLACK = "BLACK"


enum(
    BallColor,
    "The colour of a ball. Grey is wild, and every code needs the black one.",
    **{color.name: f"`{color}` in notation. The game has {color.in_the_box}." for color in Color},
)

_CLAIM = "Show the card. If this move does not make the code, the player is out."


@shape
class Card:
    """A code card."""

    pattern: list[str] = field("Rows of `#` and `.`.")
    forbidden: BallColor = field("The colour that this code cannot be made of.")

    @classmethod
    def of(cls, card: kod.Card) -> Self:
        return cls(pattern=list(card.pattern), forbidden=BallColor(card.forbidden.name))


@shape
class Deck:
    """The cards from which each seat is dealt one."""

    name: str = field("What `KodRulesInput.deck` calls it.")
    cards: list[Card] = field("All of its cards.")

    @classmethod
    def of(cls, deck: kod.Deck) -> Self:
        return cls(name=deck.name, cards=[Card.of(card) for card in deck.cards])


@shape
class PlaceInput:
    """Put a ball from the supply next to any ball."""

    color: BallColor = field("The ball's colour.")
    at: str = field("An empty cell, such as D5.")
    claim: bool = field(_CLAIM, default=False)

    def spell(self: "PlaceInput") -> str:
        """Kod: add a ball."""
        return str(kod.Place(Color[self.color], GRID.cell(self.at), self.claim))


@shape
class SlideInput:
    """Move a ball through empty cells, to a cell next to another ball."""

    from_: str = field("The ball's cell.", name="from")
    to: str = field("Where it ends.")
    claim: bool = field(_CLAIM, default=False)

    def spell(self: "SlideInput") -> str:
        """Kod: move a ball."""
        return str(kod.Slide(GRID.cell(self.from_), GRID.cell(self.to), self.claim))


@shape
class SwapInput:
    """Exchange a ball on the board for one of another colour from the supply."""

    at: str = field("The ball's cell.")
    color: BallColor = field("The colour put in.")
    claim: bool = field(_CLAIM, default=False)

    def spell(self: "SwapInput") -> str:
        """Kod: exchange a ball."""
        return str(kod.Swap(GRID.cell(self.at), Color[self.color], self.claim))


@shape
class Supply:
    """The balls of one colour that are off the board."""

    color: BallColor = field("Their colour.")
    count: int = field("How many there are.")

    @classmethod
    def beside(cls, board: kod.Board) -> list[Self]:
        return [cls(color=BallColor(c.name), count=board.supply(c)) for c in SUPPLY_COLORS]


@shape
class KodView:
    """What the viewer may know of a game of Kod."""

    rows: list[str] = field("Seven strings of seven, from `.RYBGWK`.")
    supply: list[Supply] = field("What is left of each colour but black.")
    banned: list[BallColor] = field("The colours that the previous move used.")
    cards: list[Card | None] = field("One for each seat, in order; null where it is hidden.")
    winning_cells: list[str] | None = field("The five cells that won.")

    @classmethod
    def of(cls, view: kod.KodView) -> Self:
        return cls(
            rows=view.board.rows(),
            supply=Supply.beside(view.board),
            banned=[BallColor(color.name) for color in in_order(view.banned)],
            cards=[Card.of(card) if card else None for card in view.cards],
            winning_cells=GRID.names_of(view.winning_cells) or None,
        )


@shape
class KodMoveReview:
    """Whether a move of Kod overlooked a win."""

    number: int = field("The move's number.")
    seat: int = field("Who played it.")
    missed_win: str | None = field("A move that would have won instead.")
    left_open: str | None = field("A winning move that it left to the next player.")

    @classmethod
    def of(cls, entry: dict[str, Any]) -> Self:
        return cls(**entry)


def supply(setting: Setting) -> list[Supply]:
    """Kod's supply at the start."""
    return Supply.beside(kod.Board())


def decks(setting: Setting) -> list[Deck]:
    """Kod's decks, the standard one first."""
    return [Deck.of(deck) for deck in setting.decks()]


TYPES = ApiTypes(
    view=KodView.of,
    review=KodMoveReview.of,
    deck=Deck.of,
    move_inputs={"place": PlaceInput.spell, "slide": SlideInput.spell, "swap": SwapInput.spell},
    info_fields={"supply": supply, "decks": decks},
    board_size=GRID.size,
)
