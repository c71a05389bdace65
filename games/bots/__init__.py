"""The names of 1.0.0. New code imports `stolik.bots`, or a game's own `bot` and `review`."""

from collections.abc import Sequence
from random import Random
from types import ModuleType
from typing import Any

from games.rules import GAMES
from stolik import AnyGame, Exit, History, Level, Move, View, parts

__all__ = ["History", "Level", "choose_move", "review"]


def choose_move(game: str, level: Level, view: View, history: History, rng: Random) -> Move:
    """A legal move for the seat whose view this is. `history` is as that seat may read it."""
    move: Move = _part(game, "bot").choose_move(Level(level), view, history, rng)
    return move


def review(
    game: str, start: AnyGame, moves: History, exits: Sequence[Exit]
) -> list[dict[str, Any]]:
    """Notes on the moves of a finished match, as JSON data. They give its secrets away."""
    return list(_part(game, "review").review(start, moves, exits))


def _part(game: str, name: parts.Module) -> ModuleType:
    if module := parts.module(GAMES[game], name):
        return module
    raise ValueError(f"{game} has no {name} of its own.")
