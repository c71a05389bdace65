"""Bots and match reviews: a player's view in, a move out. No Django, no clock, no hidden state."""

from collections.abc import Sequence
from importlib import import_module
from random import Random
from typing import Any, Protocol, cast

from games.bots.level import Level
from games.rules import GAMES, AnyGame, Exit, Move, View

__all__ = ["History", "Level", "choose_move", "review"]

#: The seat and the notation of each move, oldest first.
History = Sequence[tuple[int, str]]


class _Bot(Protocol):
    """What the package named after a game provides."""

    def choose_move(self, level: Level, view: View, history: History, rng: Random) -> Move: ...

    def review(
        self, start: AnyGame, moves: History, exits: Sequence[Exit]
    ) -> list[dict[str, Any]]: ...


def choose_move(game: str, level: Level, view: View, history: History, rng: Random) -> Move:
    """A legal move for the seat whose view this is. `history` is as that seat may read it."""
    return _bot(game).choose_move(Level(level), view, history, rng)


def review(
    game: str, start: AnyGame, moves: History, exits: Sequence[Exit]
) -> list[dict[str, Any]]:
    """Notes on the moves of a finished match, as JSON data. They give its secrets away."""
    return _bot(game).review(start, moves, exits)


def _bot(game: str) -> _Bot:
    # Imported on first use, so that a process that only names a level never loads NumPy.
    return cast(_Bot, import_module(f"{__name__}.{GAMES[game].name.lower()}"))
