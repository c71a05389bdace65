"""Lets a bot take its turn, through the same `play` as everyone else."""

import logging
from contextlib import suppress

from django.db import InterfaceError, OperationalError

from foundation.refusals import Id, Refusal
from games import bots, set_aside
from games.bot_turns import bot_to_move, next_turn
from games.changes import CHANCE
from games.models import Match
from games.reading import load_match, moves_of
from games.services.moves import play

logger = logging.getLogger(__name__)


def move_next_bot() -> None:
    """People take turns at the bots, however many matches each of them has."""
    with next_turn() as turn:
        if turn:
            move_bot(match_id=turn[0], version=turn[1])


def move_bot(*, match_id: Id, version: int) -> None:
    """Thinks with no lock or transaction. A later version has sent a task of its own."""
    match = load_match(match_id)
    if match is None or match.version != version or match.set_aside_at:
        return
    try:
        _move(match)
    except (OperationalError, InterfaceError):
        raise  # the database is at fault, not the match
    except Exception as error:
        set_aside.put_aside(match.pk, error)


def _move(match: Match) -> None:
    seat = bot_to_move(match)
    if not (seat and seat.player and (view := match.view(seat.index))):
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
