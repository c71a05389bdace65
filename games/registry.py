"""The games that are installed."""

from games.plugins import load_games
from stolik.endings import COMMON_ENDINGS

#: By name, the built-in ones first.
GAMES = load_games()

#: A few words for each ending of any game. Games may share a name.
ENDINGS = COMMON_ENDINGS | {
    name: label for game in reversed(GAMES.values()) for name, label in game.endings.items()
}

#: The one that examples and the demo use.
FIRST_GAME = next(iter(GAMES.values()))
