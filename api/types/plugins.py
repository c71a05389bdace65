"""The API types that each game brings."""

from games.plugins import BadPlugin
from games.registry import GAMES
from stolik import AnyGame, parts
from stolik.schema import ApiTypes


def _api_types(game: type[AnyGame]) -> ApiTypes:
    try:
        module = parts.module(game, "api")
        return module.TYPES if module else ApiTypes()
    except Exception as error:
        raise BadPlugin(f"{game.name} ({game.__module__})", repr(error)) from error


API_TYPES = {name: _api_types(game) for name, game in GAMES.items()}
