"""Playing a move."""

from dataclasses import dataclass
from typing import Protocol

from django.db import transaction
from django.utils.translation import gettext as _

from foundation.refusals import ErrorCode, Id, Refusal, read_id
from games.changes import changing
from games.models import Match, Move
from games.services import checks
from games.terms import refusing
from players import keys
from players.models import Player


class SpelledMove(Protocol):
    """A move that a door received in parts. It must be a dataclass, for its key to recognise it."""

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
        with changing(match_id) as change:
            match = change.match
            number = match.move_count + 1
            if earlier := keys.claim(player=player, key=key, request=request, result=number):
                return Played(match, match.moves.get(number=int(earlier)))
            seat = checks.seated(match, player)
            position = checks.in_play(match)
            with refusing(field="move"):
                parsed = position.parse(move if isinstance(move, str) else move.spell())
                if move_number not in (None, number) and not parsed.simultaneous:
                    raise _stale()
                return Played(match, change.play(position, seat, parsed))
    except Refusal as refusal:
        if refusal.code is ErrorCode.NOT_FOUND:
            # The key's answer must come first here too, or it would tell missing from hidden.
            with transaction.atomic():
                keys.claim(player=player, key=key, request=request, result=0)
                transaction.set_rollback(True)
        raise


def _stale() -> Refusal:
    message = _("The match has moved on since you chose this move. Look again, then choose.")
    return Refusal(ErrorCode.STALE, message, field="moveNumber")
