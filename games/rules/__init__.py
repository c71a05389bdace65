"""The rules of every game, as a library: no Django, no clock, randomness only as an argument."""

from games.rules.errors import IllegalMove, InvalidSetup, Rule, RulesError, UnreadableMove
from games.rules.flotylla import Flotylla
from games.rules.game import AnyGame, EndReason, Exit, Game, HouseRules, Move, Outcome, View
from games.rules.kod import Kod

GAMES: dict[str, type[AnyGame]] = {game.name: game for game in (Flotylla, Kod)}

__all__ = [
    "GAMES",
    "AnyGame",
    "EndReason",
    "Exit",
    "Flotylla",
    "Game",
    "HouseRules",
    "IllegalMove",
    "InvalidSetup",
    "Kod",
    "Move",
    "Outcome",
    "Rule",
    "RulesError",
    "UnreadableMove",
    "View",
]
