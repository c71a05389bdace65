"""The one place in the API that knows which games there are."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any

import strawberry
from django.utils.translation import gettext as _
from games.rules.flotylla import GRID as SEA
from games.rules.flotylla import FlotyllaView, ShipKind
from games.rules.kod import GRID as TABLE
from games.rules.kod import STANDARD_DECK, Board
from strawberry import UNSET

from api.types import flotylla, kod
from api.types.describe import enum, field, in_rest, output, resolver
from games import rules
from games.models import Deck


class Game(StrEnum):
    FLOTYLLA = "FLOTYLLA"
    KOD = "KOD"


enum(
    Game,
    "The games that Stolik referees.",
    FLOTYLLA="Battleships, for two.",
    KOD="Marbles and secret pattern cards, for two to four.",
)

MatchView = Annotated[
    flotylla.FlotyllaView | kod.KodView,
    strawberry.union("MatchView", description="What the viewer may know of a game."),
]
HouseRules = Annotated[
    flotylla.FlotyllaRules | kod.KodRules,
    strawberry.union("HouseRules", description="What was agreed before a game."),
]
MoveReview = Annotated[
    flotylla.ShotReview | kod.KodMoveReview,
    strawberry.union("MoveReview", description="What a review says of one move."),
]


@dataclass(frozen=True)
class Shapes:
    """How one game's values become API types."""

    view: Callable[[Any], MatchView]
    rules: Callable[[Any], HouseRules]
    review: Callable[[dict[str, Any]], MoveReview]


SHAPES: dict[str, Shapes] = {
    Game.FLOTYLLA: Shapes(
        flotylla.FlotyllaView.of, flotylla.FlotyllaRules.of, flotylla.ShotReview.of
    ),
    Game.KOD: Shapes(kod.KodView.of, kod.KodRules.of, kod.KodMoveReview.of),
}


def shot_of(view: rules.View, seat: int, notation: str) -> flotylla.Shot | None:
    shot = view.shot(seat, notation) if isinstance(view, FlotyllaView) else None
    return flotylla.Shot.of(shot) if shot else None


@strawberry.input(one_of=True, description="A move: exactly one of these fields.")
class MoveInput:
    notation: str | None = field("Any move of either game, such as `B7` or `R@D5`.", default=UNSET)
    fleet: list[flotylla.ShipInput] | None = field("Flotylla: all five ships.", default=UNSET)
    shot: str | None = field("Flotylla: the cell to fire at.", default=UNSET)
    place: kod.PlaceInput | None = field("Kod: add a ball.", default=UNSET)
    slide: kod.SlideInput | None = field("Kod: move a ball.", default=UNSET)
    swap: kod.SwapInput | None = field("Kod: exchange a ball.", default=UNSET)

    def spell(self) -> str:
        if isinstance(self.fleet, list):
            return flotylla.spell_fleet(self.fleet)
        if isinstance(self.shot, str):
            return SEA.names[SEA.cell(self.shot)]
        ball = self.place or self.slide or self.swap
        return ball.spell() if ball else self.notation or ""


@in_rest("kind name length points")
@output
class ShipClass:
    """A kind of ship."""

    kind: ShipKind = field("Which kind.")
    name: str = field("Its name, in the language of `Accept-Language`.")
    length: int = field("How many cells it covers.")
    points: int = field("What sinking it scores.")


@in_rest(
    "game name minSeats maxSeats maxPoints allowsDraws boardSize defaultRules ships supply", "decks"
)
@output
class GameInfo:
    """What a client needs to set up and draw a game."""

    game: Game = field("Which game.")
    name: str = field("Its title.")
    min_seats: int = field("The fewest seats.")
    max_seats: int = field("The most seats.")
    max_points: int = field("What a win scores.")
    allows_draws: bool = field("Players can agree a draw.")
    board_size: int = field("The rows of a board, which has as many columns.")
    default_rules: HouseRules = field("Every house rule, with its standard value.")
    ships: list[ShipClass] = field("Flotylla's fleet, in the order of notation.")
    supply: list[kod.Supply] = field("Kod's supply at the start.")

    @resolver
    def decks(self) -> list[kod.Deck]:
        """Kod's decks, the standard one first."""
        if self.game is not Game.KOD:
            return []
        entered = (STANDARD_DECK.parse(deck.name, deck.cards) for deck in Deck.objects.all())
        return [kod.Deck.of(deck) for deck in (STANDARD_DECK, *entered)]


def all_games() -> list[GameInfo]:
    ships = [
        ShipClass(kind=kind, name=_(kind.label), length=kind.length, points=kind.points)
        for kind in ShipKind
    ]
    return [
        _info(rules.Flotylla, board_size=SEA.size, ships=ships, supply=[]),
        _info(rules.Kod, board_size=TABLE.size, ships=[], supply=kod.Supply.beside(Board())),
    ]


def _info(game: type[rules.AnyGame], **pieces: Any) -> GameInfo:
    return GameInfo(
        game=Game(game.name),
        name=game.title,
        min_seats=game.seat_counts[0],
        max_seats=game.seat_counts[-1],
        max_points=game.max_points,
        allows_draws=game.allows_draws,
        default_rules=SHAPES[game.name].rules(game.house_rules()),
        **pieces,
    )
