"""Loads the games: the built-in ones, and those of the entry point group `stolik.games`.

An entry point names a subclass of `stolik.Game`, or a function that gives several.
"""

import sys
from collections.abc import Iterable
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from stolik import AnyGame
from stolik.declarations import BadGame, check_declarations, describe_crash

GROUP = "stolik.games"
BUILT_IN = ("stolik_flotylla:Flotylla", "stolik_kod:Kod", "stolik_openspiel:chosen_games")

#: In a checkout they lie here, and need no installing.
_PLUGINS = Path(__file__).parent.parent / "plugins"


class BadPlugin(Exception):
    """Its text is one line, which names the plug-in."""

    def __init__(self, plugin: str, problem: object) -> None:
        super().__init__(" ".join(f"The game plug-in {plugin} cannot be used: {problem}".split()))


def is_built_in(game: type[AnyGame]) -> bool:
    return any(value.startswith(f"{game.__module__.partition('.')[0]}:") for value in BUILT_IN)


def load_games() -> dict[str, type[AnyGame]]:
    if (_PLUGINS / "stolik_openspiel").is_dir() and str(_PLUGINS) not in sys.path:
        sys.path.append(str(_PLUGINS))
    built_in = [EntryPoint(value.partition(":")[0], value, GROUP) for value in BUILT_IN]
    games: dict[str, type[AnyGame]] = {}
    for entry in (*built_in, *sorted(entry_points(group=GROUP), key=lambda entry: entry.name)):
        plugin = f"{entry.name} ({entry.value})"
        for game in _load(entry, plugin):
            if other := games.get(game.name):
                raise BadPlugin(plugin, f"{other.__module__} already has the name {game.name}.")
            games[game.name] = game
    return games


def _load(entry: EntryPoint, plugin: str) -> Iterable[type[AnyGame]]:
    try:
        found = entry.load()
        games = list(found()) if callable(found) and not isinstance(found, type) else [found]
        for game in games:
            check_declarations(game)
    except BadGame as error:
        raise BadPlugin(plugin, f"{error}.") from error
    except (Exception, SystemExit) as error:
        raise BadPlugin(plugin, describe_crash(error)) from error
    return games
