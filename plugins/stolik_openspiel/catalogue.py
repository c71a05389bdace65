"""Makes a game class from what OpenSpiel says of a game, or says why it cannot be served."""

from functools import cache
from types import new_class

import pyspiel

from stolik import limits
from stolik_openspiel.game import OpenGame, OpenSpielGame, SecretGame, SimultaneousGame

_PREFIX = "OPENSPIEL_"
_Type = pyspiel.GameType


class Unsupported(ValueError):
    """Its text says why."""


def default_games() -> list[str]:
    """Those that need no parameters."""
    return sorted(kind.short_name for kind in pyspiel.registered_games() if kind.default_loadable)


@cache
def adapted(name: str) -> type[OpenSpielGame]:
    if name not in default_games():
        raise Unsupported(f"OpenSpiel has no game {name!r} that loads without parameters")
    game = pyspiel.load_game(name)
    kind, players = game.get_type(), game.num_players()
    if players not in limits.SEATS:
        raise Unsupported(f"{name} is for {players} player, and a match has two to eight")
    if kind.chance_mode == _Type.ChanceMode.SAMPLED_STOCHASTIC:
        raise Unsupported(f"{name} throws dice of its own, so a replay would differ")
    is_joint = kind.dynamics == _Type.Dynamics.SIMULTANEOUS
    is_open = kind.information != _Type.Information.IMPERFECT_INFORMATION
    base = SecretGame if not is_open else SimultaneousGame if is_joint else OpenGame
    declared = {
        "__module__": __name__,
        "spiel": game,
        "name": _PREFIX + name.upper(),
        "title": kind.long_name[: limits.LABEL_LENGTH],
        "seat_counts": (players,),
        "is_cooperative": kind.utility == _Type.Utility.IDENTICAL,
    }
    return new_class(_PREFIX + name.upper(), (base,), exec_body=lambda body: body.update(declared))


def __getattr__(name: str) -> type[OpenSpielGame]:
    """Lets another process of the arena find a class by its name."""
    if not name.startswith(_PREFIX):
        raise AttributeError(name)
    return adapted(name.removeprefix(_PREFIX).lower())
