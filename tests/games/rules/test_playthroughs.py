"""Plays each recorded game again, so that a change of the rules shows as a diff of its record.

To accept a change, run this file with RECORD_PLAYTHROUGHS=1 and read the diff.
"""

import os
import re
from pathlib import Path

import pytest

from stolik import IllegalMove
from stolik_flotylla import Flotylla
from stolik_flotylla.rules import FlotyllaRules
from stolik_kod import Kod
from stolik_kod.rules import KodRules

STARTS = {
    "flotylla": Flotylla.deal(FlotyllaRules(), first_seat=0),
    "kod": Kod.redeal(
        KodRules(), first_seat=0, secrets=["#.#/### RED", "##/##/#. BLUE", "...#/#### GREEN"]
    ),
}


def as_a_spectator_sees(game):
    view = game.view(None)
    if isinstance(game, Kod):
        yield from (" ".join(row) for row in view.board.rows())
        yield f"banned: {' '.join(sorted(view.banned)) or 'nothing'}"
        yield f"cards: {', '.join(str(card or '?') for card in view.cards)}"
    else:
        for board in view.boards:
            shots = [shot.result for shot in board.shots]
            yield f"at seat {board.seat}: {len(shots)} fired, last {shots[-1] if shots else 'none'}"
        if game.outcome:
            yield from ("   ".join(rows) for rows in zip(*view.drawing(), strict=True))
    for seat in game.to_move:
        yield f"seat {seat} to move, choosing from {len(game.view(seat).legal_moves())}"
    if game.outcome:
        yield f"{game.outcome.reason}: seat {game.outcome.winner} wins, points {game.points}"


def record(game, attempts):
    for seat, move in attempts:
        yield f"seat {seat}: {move}\n"
        try:
            game = game.play(int(seat), move)
        except IllegalMove as error:
            yield f"    refused: {error.rule.name}\n"
        else:
            yield from (f"    {line}\n" for line in as_a_spectator_sees(game))


@pytest.mark.parametrize("name", STARTS)
def test_a_recorded_game_plays_out_as_it_did(name):
    path = Path(__file__).parent / "playthroughs" / f"{name}.txt"
    recorded = path.read_text()
    played = "".join(record(STARTS[name], re.findall(r"^seat (\d): (.+)", recorded, re.MULTILINE)))
    if os.environ.get("RECORD_PLAYTHROUGHS"):
        path.write_text(played)
    assert played == recorded
    assert " wins, " in played
