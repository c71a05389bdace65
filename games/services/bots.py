"""Lets a bot take its turn, through the same `play` as everyone else."""

import logging
from contextlib import suppress

from foundation.refusals import Id, Refusal
from games import bots
from games.bot_turns import bot_to_move
from games.changes import CHANCE
from games.reading import load_match, moves_of
from games.services.moves import play

logger = logging.getLogger(__name__)


def move_bot(*, match_id: Id, version: int) -> None:
    """Thinks with no lock or transaction. A later version has sent a task of its own."""
    match = load_match(match_id)
    seat = bot_to_move(match) if match and match.version == version else None
    if not (match and seat and seat.player and (view := match.view(seat.index))):
        return
    bot, number = seat.player, match.move_count + 1
    history = [(m.seat, view.notation(m.seat, m.notation)) for m in moves_of([match])[match.pk]]
    assert match.position is not None
    try:
        move = bots.choose_move(match.game, bots.Level(bot.bot_level), view, history, CHANCE)
        move = move.settled(match.terms.rules, CHANCE)
        match.position.play(seat.index, move)
    except Exception:
        logger.exception("A bot failed, and plays a random move", extra={"match": str(match.pk)})
        move = CHANCE.choice(view.legal_moves())
    # Only a twin of this task, or the end of the match, can make a legal move be refused now.
    with suppress(Refusal):
        play(player=bot, match_id=match.pk, move=str(move), move_number=number)
