"""Playing a move."""

from dataclasses import dataclass
from typing import Protocol

from django.db import transaction
from django.utils.translation import gettext as _

from foundation.refusals import ErrorCode, Id, Refusal, read_id
from games import seeds
from games.changes import changing
from games.models import Match, Move
from games.refusing import refusing
from games.services import checks
from players import keys
from players.models import Player
from stolik import AnyGame
from stolik.declarations import check_notation


class SpelledMove(Protocol):
    """A move that the API received in parts. It is a dataclass, so that its key recognises it."""

    def spell(self) -> str:
        """The move in notation, or a `RulesError`."""


@dataclass(frozen=True)
class Played:
    match: Match
    move: Move


def play(
    *,
    player: Player,
    match_id: Id,
    move: str | SpelledMove,
    key: str | None = None,
    move_number: int | None = None,
) -> Played:
    request = ("play", read_id(match_id), move, move_number)
    try:
        with changing(match_id, by=player) as change:
            match = change.match
            number = match.move_count + 1
            if earlier := keys.claim(player=player, key=key, request=request, result=number):
                return Played(match, match.moves.get(number=int(earlier)))
            seat = checks.seated(match, player)
            position = checks.in_play(match)
            # By the seat's own count, which is the same whoever moves first in a joint turn.
            rng = seeds.chance(match, f"move {seat} {position.moves_made[seat]}")
            with refusing(field="move"):
                parsed = position.read(seat, move if isinstance(move, str) else move.spell(), rng)
            if move_number is not None and _is_stale(position, move_number):
                raise _stale()
            with refusing(field="move"):
                after = position.play(seat, parsed)
                check_notation(notation := str(parsed))
            return Played(match, change.play(after, seat, notation))
    except Refusal as refusal:
        if refusal.code is ErrorCode.NOT_FOUND:
            # The key's answer must come first here too, or it would tell missing from hidden.
            with transaction.atomic():
                keys.claim(player=player, key=key, request=request, result=0)
                transaction.set_rollback(True)
        raise


def _is_stale(position: AnyGame, number: int) -> bool:
    """While seats move at the same time, none can know which number its move will get."""
    if position.joint_moves or len(position.to_move) > 1:
        return 0 < number <= position.move_count - position.joint_moves
    return number != position.move_count + 1


def _stale() -> Refusal:
    message = _("The match has moved on since you chose this move. Look again, then choose.")
    return Refusal(ErrorCode.STALE, message, field="moveNumber")
