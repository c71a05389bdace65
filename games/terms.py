"""The terms of a match: its game, house rules and clock, as asked for and as checked."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.apps import apps
from django.utils.translation import gettext as _

from foundation.refusals import ErrorCode, Refusal, invalid
from foundation.text import clean_line, isolate
from games.clocks import Clock
from games.rules import GAMES, AnyGame, HouseRules, IllegalMove, Rule, RulesError, UnreadableMove
from games.rules.kod import STANDARD_DECK
from players.models import Player

DECK_NAME_LENGTH = 60


@dataclass(frozen=True)
class Terms:
    game: type[AnyGame]
    rules: HouseRules
    clock: Clock

    @property
    def has_standard_rules(self) -> bool:
        return self.rules == self.game.house_rules()

    def are_rated_for(self, players: Iterable[Player]) -> bool:
        return self.has_standard_rules and all(player.is_account for player in players)

    def columns(self) -> dict[str, Any]:
        """The values for a model that inherits `WithTerms`."""
        return {"game": self.game.name, "house_rules": self.rules.dump(), **vars(self.clock)}


@dataclass(frozen=True, kw_only=True)
class TermsRequest:
    """Terms as a client sent them. They are checked late, as a request's key comes first."""

    game: str
    clock: Clock | None = None
    #: The house rules given for each game, by its name. A `deck` among them is a deck's name.
    house_rules: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    def checked(self) -> Terms:
        if self.game not in GAMES:
            raise invalid("game", _("Choose a game from: %(games)s.") % {"games": ", ".join(GAMES)})
        game = GAMES[self.game]
        for other in self.house_rules.keys() - {game.name}:
            message = _("These house rules are not for %(game)s. Leave them out.")
            raise invalid(other.lower(), message % {"game": game.title})
        options = dict(self.house_rules.get(game.name, {}))
        if deck_name := options.pop("deck", None):
            options["deck"] = _copy_of_deck(deck_name)
        with refusing(field=game.name.lower()):
            rules = game.house_rules.load(options)
        return Terms(game, rules, (self.clock or Clock.standard()).checked())


def _copy_of_deck(name: str) -> dict[str, str] | None:
    name = clean_line(name, field="deck", max_length=DECK_NAME_LENGTH)
    if name == STANDARD_DECK.name:
        return None
    deck = apps.get_model("games", "Deck").objects.named(name)
    if deck is None:
        raise invalid("deck", _("There is no deck named “%(name)s”.") % {"name": isolate(name)})
    return {"name": deck.name, "cards": deck.cards}


@contextmanager
def refusing(*, field: str) -> Iterator[None]:
    """Turn what the rules raise into a refusal."""
    try:
        yield
    except IllegalMove as error:
        code = {
            Rule.NOT_YOUR_TURN: ErrorCode.NOT_YOUR_TURN,
            Rule.GAME_OVER: ErrorCode.WRONG_STATE,
        }.get(error.rule, ErrorCode.ILLEGAL_MOVE)
        raise Refusal(code, error.explain(_), field=field, rule=error.rule.name) from None
    except RulesError as error:
        rule = "UNREADABLE_MOVE" if isinstance(error, UnreadableMove) else None
        raise Refusal(ErrorCode.INVALID_INPUT, error.explain(_), field=field, rule=rule) from None
