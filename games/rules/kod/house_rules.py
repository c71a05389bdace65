"""What players may agree to change in Kod."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from games.rules.errors import InvalidSetup
from games.rules.game import HouseRules, convert
from games.rules.kod.cards import STANDARD_DECK, Deck
from games.rules.phrases import Phrase as _

MOVE_LIMITS = range(20, 2001)


@dataclass(frozen=True, kw_only=True)
class KodRules(HouseRules):
    must_claim: bool = False
    allow_mirror: bool = False
    diagonals_spoil: bool = False
    swap_bans_both: bool = True
    move_limit: int = 300
    deck: Deck = STANDARD_DECK

    def __post_init__(self) -> None:
        if self.move_limit not in MOVE_LIMITS:
            raise InvalidSetup(
                _("The move limit must be from %(least)s to %(most)s."),
                least=MOVE_LIMITS[0],
                most=MOVE_LIMITS[-1],
            )

    def dump(self) -> dict[str, Any]:
        return {**vars(self), "deck": {"name": self.deck.name, "cards": str(self.deck)}}

    @classmethod
    def load(cls, data: Mapping[str, Any]) -> Self:
        rules = super().load({name: data[name] for name in data if name != "deck"})
        if data.get("deck") is None:
            return rules
        deck = convert(data["deck"], _WrittenDeck)
        return replace(rules, deck=Deck.parse(deck.name, deck.cards))


@dataclass
class _WrittenDeck:
    name: str
    cards: str
