"""The terms of a match as a client asks for them: its game, house rules and clock."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from foundation.refusals import invalid
from foundation.text import clean_line, isolate
from games.clocks import Clock
from games.models import Deck
from games.models.deck import NAME_LENGTH, standard_deck
from games.models.with_terms import Terms
from games.records.names import camel
from games.refusing import refusing
from games.registry import GAMES


@dataclass(frozen=True, kw_only=True)
class TermsRequest:
    """Terms as a client sent them. They are checked late, as a request's key comes first."""

    game: str
    clock: Clock | None = None
    #: The house rules given for each game, by its name. A deck among them goes by its name.
    house_rules: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    def checked(self) -> Terms:
        if self.game not in GAMES:
            raise invalid("game", _("Choose a game from: %(games)s.") % {"games": ", ".join(GAMES)})
        game = GAMES[self.game]
        for other in self.house_rules.keys() - {game.name}:
            message = _("These house rules are not for %(game)s. Leave them out.")
            raise invalid(camel(other), message % {"game": _(game.title)})
        options = dict(self.house_rules.get(game.name, {}))
        if (standard := standard_deck(game.name)) and (deck := options.pop("deck", None)):
            name = clean_line(deck, field="deck", max_length=NAME_LENGTH)
            options["deck"] = None if name == standard.name else _copy_of_deck(game.name, name)
        with refusing(field=camel(game.name)):
            rules = game.house_rules.load(options)
        return Terms(game, rules, (self.clock or Clock.standard()).checked())


def _copy_of_deck(game: str, name: str) -> dict[str, str]:
    deck = Deck.objects.filter(game=game).named(name)
    if deck is None:
        raise invalid("deck", _("There is no deck named “%(name)s”.") % {"name": isolate(name)})
    return {"name": deck.name, "cards": deck.cards}
