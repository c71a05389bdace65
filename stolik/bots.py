"""Chooses a bot's move in any game: by the game's own bot, by a search, or at random."""

from collections.abc import Callable
from enum import StrEnum
from random import Random
from typing import Any

from stolik import parts
from stolik.game import AnyGame, Game
from stolik.levels import Level
from stolik.moves import History, Played
from stolik.search import search

#: The CPU time after which a search stops short of its work, so that a move takes under a second.
THINKING_SECONDS = 0.8


class BotKind(StrEnum):
    OWN = "OWN"
    SEARCH = "SEARCH"
    RANDOM = "RANDOM"


def bot_kind(game: type[AnyGame]) -> BotKind:
    if parts.has_module(game, "bot"):
        return BotKind.OWN
    can_guess = not game.has_secrets() or game.guess is not Game.guess
    return BotKind.SEARCH if can_guess else BotKind.RANDOM


def choose_move(
    game: AnyGame,
    seat: int,
    level: Level,
    history: History,
    rng: Random,
    cpu_clock: Callable[[], float] = float,
) -> Any:
    """A move for a seat that is to move. With no clock, a search always does all of its work."""
    if bot := parts.module(type(game), "bot"):
        played = (Played(number, *move) for number, move in enumerate(history, 1))
        readable = [(move.seat, game.shown(move, seat)) for move in played]
        return bot.choose_move(level, game.view(seat), readable, rng)
    rng = Random(rng.getrandbits(128))  # a search draws too often to ask the system each time
    deadline = cpu_clock() + THINKING_SECONDS
    return search(game, seat, level, rng, lambda: cpu_clock() < deadline)
