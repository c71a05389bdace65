"""All that a game needs to be refereed by Stolik. It imports no framework and reads no clock.

`docs/games.md` is the guide. `stolik.testing` checks a game, `stolik.schema` declares API types of
its own, and `stolik.arena` measures its bots.
"""

from stolik.chance import Chance
from stolik.decks import Deck, Picture, UnreadableDeck
from stolik.endings import EndReason, Exit, Outcome, Result
from stolik.errors import IllegalMove, InvalidSetup, Rule, RulesError, UnreadableMove
from stolik.game import HIDDEN_MOVE, AnyGame, Game
from stolik.house_rules import HouseRules, option
from stolik.levels import Level
from stolik.moves import History, Move, Played
from stolik.phrases import Phrase
from stolik.views import BasicView, View

__all__ = [
    "HIDDEN_MOVE",
    "AnyGame",
    "BasicView",
    "Chance",
    "Deck",
    "EndReason",
    "Exit",
    "Game",
    "History",
    "HouseRules",
    "IllegalMove",
    "InvalidSetup",
    "Level",
    "Move",
    "Outcome",
    "Phrase",
    "Picture",
    "Played",
    "Result",
    "Rule",
    "RulesError",
    "UnreadableDeck",
    "UnreadableMove",
    "View",
    "option",
]
