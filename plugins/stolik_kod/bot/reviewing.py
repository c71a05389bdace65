"""Finds the wins in one move that the players of a match missed, or left to the next player."""

from collections.abc import Sequence
from typing import Any

from stolik import Exit, History
from stolik_kod.bot.goals import Goals
from stolik_kod.bot.turn import Turn
from stolik_kod.rules import Ending, Kod


def review(start: Kod, moves: History, exits: Sequence[Exit]) -> list[dict[str, Any]]:
    notes, game = [], start.replay([], exits)
    for number, (seat, notation) in enumerate(moves, 1):
        played = game.play(seat, notation)
        won = played.outcome is not None and played.outcome.reason is Ending.CODE_MADE
        notes.append(
            {
                "number": number,
                "seat": seat,
                "missed_win": None if won else _win_in_one(game),
                "left_open": _win_in_one(played),
            }
        )
        game = played.replay([], exits)
    return notes


def _win_in_one(game: Kod) -> str | None:
    if game.outcome:
        return None
    turn = Turn.on(game.board, game.banned, game.rules)
    wins = turn.wins(Goals.of([game.cards[game.turn]], game.rules))
    return str(turn.winning_move(wins[0])) if len(wins) else None
