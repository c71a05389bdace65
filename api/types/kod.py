"""Kod, as clients send and see it."""

from enum import StrEnum
from typing import Any, Self

from api.types.describe import enum, field, in_rest, input, output
from games.rules import kod
from games.rules.kod import GRID, Color
from games.rules.kod.board import SUPPLY_COLORS, in_order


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

_MUST_CLAIM = "If true, only a move with `!` can win."
_ALLOW_MIRROR = "If true, the mirror image of a pattern counts."
_DIAGONALS_SPOIL = "If true, a ball of the code's colour spoils it from a corner too."
_SWAP_BANS_BOTH = "If false, a swap bans only the colour put in."
_MOVE_LIMIT = "After this many moves, from 20 to 2000, the match is drawn."
_CLAIM = "Show the card. If this move does not make the code, the player is out."


@input
class KodRulesInput:
    """Kod's house rules. The defaults are the standard game."""

    must_claim: bool = field(_MUST_CLAIM, default=False)
    allow_mirror: bool = field(_ALLOW_MIRROR, default=False)
    diagonals_spoil: bool = field(_DIAGONALS_SPOIL, default=False)
    swap_bans_both: bool = field(_SWAP_BANS_BOTH, default=True)
    move_limit: int = field(_MOVE_LIMIT, default=kod.KodRules().move_limit)
    deck: str | None = field("The name of a deck from `games`. Standard if left out.", default=None)


@in_rest("pattern forbidden")
@output
class Card:
    """A code card."""

    pattern: list[str] = field("Rows of `#` and `.`.")
    forbidden: BallColor = field("The colour that this code cannot be made of.")

    @classmethod
    def of(cls, card: kod.Card) -> Self:
        return cls(pattern=list(card.pattern), forbidden=BallColor(card.forbidden.name))


@in_rest("name cards")
@output
class Deck:
    """The cards from which each seat is dealt one."""

    name: str = field("What `KodRulesInput.deck` calls it.")
    cards: list[Card] = field("All of its cards.")

    @classmethod
    def of(cls, deck: kod.Deck) -> Self:
        return cls(name=deck.name, cards=[Card.of(card) for card in deck.cards])


@in_rest("__typename mustClaim allowMirror diagonalsSpoil swapBansBoth moveLimit deck")
@output
class KodRules:
    """Kod's house rules."""

    must_claim: bool = field(_MUST_CLAIM)
    allow_mirror: bool = field(_ALLOW_MIRROR)
    diagonals_spoil: bool = field(_DIAGONALS_SPOIL)
    swap_bans_both: bool = field(_SWAP_BANS_BOTH)
    move_limit: int = field(_MOVE_LIMIT)
    deck: Deck = field("The deck, as it was when these rules were fixed.")

    @classmethod
    def of(cls, rules: kod.KodRules) -> Self:
        return cls(**{**vars(rules), "deck": Deck.of(rules.deck)})


@input
class PlaceInput:
    """Put a ball from the supply next to any ball."""

    color: BallColor = field("The ball's colour.")
    at: str = field("An empty cell, such as D5.")
    claim: bool = field(_CLAIM, default=False)

    def spell(self) -> str:
        return str(kod.Place(Color[self.color], GRID.cell(self.at), self.claim))


@input
class SlideInput:
    """Move a ball through empty cells, to a cell next to another ball."""

    from_: str = field("The ball's cell.", name="from")
    to: str = field("Where it ends.")
    claim: bool = field(_CLAIM, default=False)

    def spell(self) -> str:
        return str(kod.Slide(GRID.cell(self.from_), GRID.cell(self.to), self.claim))


@input
class SwapInput:
    """Exchange a ball on the board for one of another colour from the supply."""

    at: str = field("The ball's cell.")
    color: BallColor = field("The colour put in.")
    claim: bool = field(_CLAIM, default=False)

    def spell(self) -> str:
        return str(kod.Swap(GRID.cell(self.at), Color[self.color], self.claim))


@in_rest("color count")
@output
class Supply:
    """The balls of one colour that are off the board."""

    color: BallColor = field("Their colour.")
    count: int = field("How many there are.")

    @classmethod
    def beside(cls, board: kod.Board) -> list[Self]:
        return [cls(color=BallColor(c.name), count=board.supply(c)) for c in SUPPLY_COLORS]


@in_rest("__typename rows supply banned cards winningCells")
@output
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


@in_rest("__typename number seat missedWin leftOpen")
@output
class KodMoveReview:
    """Whether a move of Kod overlooked a win."""

    number: int = field("The move's number.")
    seat: int = field("Who played it.")
    missed_win: str | None = field("A move that would have won instead.")
    left_open: str | None = field("A winning move that it left to the next player.")

    @classmethod
    def of(cls, entry: dict[str, Any]) -> Self:
        return cls(**entry)
