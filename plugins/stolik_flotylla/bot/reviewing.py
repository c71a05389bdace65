"""Sets each shot of a match beside the best one, going by what the shooter knew."""

from collections.abc import Sequence
from typing import Any

from stolik import Exit, History
from stolik.grid import Cell
from stolik_flotylla.bot.census import census
from stolik_flotylla.bot.evidence import Evidence
from stolik_flotylla.rules import GRID, Fire, Flotylla


def review(start: Flotylla, moves: History, exits: Sequence[Exit]) -> list[dict[str, Any]]:
    """An exit ends a game of two, so it has no bearing on any shot."""
    notes, game = [], start
    for number, (seat, notation) in enumerate(moves, 1):
        move = game.parse(notation)
        if isinstance(move, Fire):
            evidence = Evidence.seen_in(game.view(seat))
            notes.append({"number": number, "seat": seat, **_judge(move.cell, evidence)})
        game = game.play(seat, move)
    return notes


def _judge(cell: Cell, evidence: Evidence) -> dict[str, Any]:
    chances = census(evidence).round(4)
    best = cell if chances[cell] == chances.max() else int(chances.argmax())
    return {
        "cell": GRID.names[cell],
        "hit_chance": float(chances[cell]),
        "best_cell": GRID.names[best],
        "best_chance": float(chances[best]),
        "heat": [round(100 * chance) for chance in chances.tolist()],
    }
