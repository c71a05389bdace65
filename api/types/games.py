"""The games that are installed, and what a client needs to offer each."""

from collections.abc import Callable
from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING, Any, Self

from django.templatetags.static import static
from django.utils.translation import gettext as _
from strawberry import Private

from api.types import declared
from api.types.describe import docstring, enum, field, in_rest, output, resolver
from api.types.house_rules import HouseRuleInfo, HouseRules, rules_field, show_rules
from api.types.plugins import API_TYPES
from games.models import Deck
from games.models.deck import standard_deck
from games.records.names import camel
from games.registry import ENDINGS, GAMES
from games.wording import deck_label
from stolik import AnyGame, parts
from stolik.bots import BotKind, bot_kind
from stolik.endings import COMMON_ENDINGS
from stolik.schema import Setting
from tournaments.eligible import why_no_tournaments

if TYPE_CHECKING:

    class Game(StrEnum): ...

    class EndReason(StrEnum): ...

else:
    Game = StrEnum("Game", {name: name for name in GAMES})
    EndReason = StrEnum("EndReason", {str(name): str(name) for name in ENDINGS})

enum(
    Game,
    "The games that this server referees. Another server may have others.",
    **{name: game.summary or game.title for name, game in GAMES.items()},
)
enum(
    EndReason,
    "Why a match ended, or a seat went out. Each game adds its own.",
    **{
        **{str(name): f"{label.capitalize()}." for name, label in ENDINGS.items()},
        "RESIGNATION": "A player resigned.",
        "TIMEOUT": "A clock ran out.",
        "MOVE_LIMIT": "A draw, as the move limit was reached.",
        "AGREEMENT": "A draw that the players agreed.",
        "FORFEIT": "In a tournament, a player never moved, or the organiser ruled a forfeit.",
        "ABORTED": "The match was called off, with no result.",
    },
)
enum(
    BotKind,
    "How the server's bots play a game.",
    OWN="The game brings bots of its own.",
    SEARCH="By Monte Carlo tree search, with more work at a higher level.",
    RANDOM="At random, at every level.",
)


@in_rest("reason label")
@output
class Ending:
    """A way in which a game can end, or put a seat out."""

    reason: EndReason = field("Which.")
    label: str = field("A few words, in the language of `Accept-Language`.")


def _info_field(game: str, name: str, find: Callable[[Setting], list[Any]]) -> declared.Addition:
    def value(info: "GameInfo") -> list[Any]:
        return find(Setting(translate=_, decks=info.all_decks)) if info.game == game else []

    kind = declared.adopt(GAMES[game], declared.returned(find))
    return (
        GAMES[game],
        name,
        None,
        declared.as_resolver(value, kind, docstring(find), name=camel(name)),
    )


_FIELDS = [
    _info_field(game, name, find)
    for game, types in API_TYPES.items()
    for name, find in types.info_fields.items()
]


@in_rest(
    "game name minSeats maxSeats maxPoints allowsDraws boardSize defaultRules",
    *(camel(added[1]) for added in _FIELDS),
    "summary seatCounts isCooperative bots hasReview boardUrl rulesField houseRules endings",
    "whyUnrated whyNoTournaments typicalMinutes",
)
@output
@declared.with_fields(_FIELDS)
class GameInfo:
    """What a client needs to set up and draw a game. Its texts follow `Accept-Language`."""

    game: Game = field("Which game.")
    name: str = field("Its title.")
    summary: str = field("A sentence for whoever is choosing a game. It may be empty.")
    min_seats: int = field("The fewest seats.")
    max_seats: int = field("The most seats.")
    seat_counts: list[int] = field("Every number of seats that it can have.")
    max_points: int = field("What a win scores.")
    allows_draws: bool = field("Players can agree a draw.")
    is_cooperative: bool = field("All win or lose together.")
    board_size: int = field("The rows of a square board of a fixed size. Otherwise 0.")
    default_rules: HouseRules = field("Every house rule, with its standard value.")
    rules_field: str | None = field("Where inputs take its house rules. Null if it has none.")
    bots: BotKind = field("How the server's bots play it.")
    has_review: bool = field("`Match.review` has something to say.")
    board_url: str | None = field("The ES module of its board. Null if the basic one is used.")
    endings: list[Ending] = field("Its own, and those of every game.")
    why_unrated: str | None = field("Null if it has ratings.")
    why_no_tournaments: str | None = field("Null if a tournament can be played in it.")
    typical_minutes: int = field("About how long people take over a game. It is an estimate.")
    kind: Private[type[AnyGame]]

    @classmethod
    def of(cls, game: type[AnyGame]) -> Self:
        endings = {**game.endings, **COMMON_ENDINGS}
        return cls(
            game=Game(game.name),
            name=_(game.title),
            summary=_(game.summary) if game.summary else "",
            min_seats=game.seat_counts[0],
            max_seats=game.seat_counts[-1],
            seat_counts=list(game.seat_counts),
            max_points=game.max_points,
            allows_draws=game.can_agree_draw(),
            is_cooperative=game.is_cooperative,
            board_size=API_TYPES[game.name].board_size,
            default_rules=show_rules(game.name, game.house_rules()),
            rules_field=rules_field(game),
            bots=bot_kind(game),
            has_review=parts.has_module(game, "review"),
            board_url=_board_url(game),
            endings=[
                Ending(reason=EndReason(name), label=_(text)) for name, text in endings.items()
            ],
            why_unrated=_("Its players win or lose together.") if game.is_cooperative else None,
            why_no_tournaments=why_no_tournaments(game),
            typical_minutes=game.typical_minutes,
            kind=game,
        )

    @resolver
    def house_rules(self) -> list[HouseRuleInfo]:
        """What players can agree to change."""
        name = self.kind.name

        def decks() -> dict[str, str]:
            return {deck.name: deck_label(name, deck.name) for deck in self.all_decks()}

        return [HouseRuleInfo.of(each, decks) for each in self.kind.house_rules.options().values()]

    def all_decks(self) -> list[Any]:
        standard = standard_deck(self.kind.name)
        entered = Deck.objects.filter(game=self.kind.name)
        return [standard, *(deck.parsed() for deck in entered)] if standard else []


def all_games() -> list[GameInfo]:
    return [GameInfo.of(game) for game in GAMES.values()]


@cache
def _board_url(game: type[AnyGame]) -> str | None:
    folder = parts.subfolder(game, "static")
    has_board = folder and (folder / "board.js").is_file()
    return static(f"plugins/{game.name.lower()}/board.js") if has_board else None
