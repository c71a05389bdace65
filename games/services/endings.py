"""Ending a match, or one's part in it, other than by a move."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from foundation.refusals import Id, wrong_state
from games.changes import changing
from games.models import Match, MatchStatus
from games.services import checks
from players.models import Player
from stolik import EndReason


def resign(*, player: Player, match_id: Id) -> Match:
    with changing(match_id, by=player) as change:
        match = change.match
        seat = checks.seated(match, player)
        if match.exit_reason(seat) != EndReason.RESIGNATION:
            position = checks.in_play(match)
            checks.still_in(match, seat)
            change.drop_out(position, [seat], EndReason.RESIGNATION)
    return match


def abort(*, player: Player, match_id: Id) -> Match:
    """End a match with no result before play has begun. Aborting twice is harmless."""
    with changing(match_id, by=player) as change:
        match = change.match
        seat = checks.seated(match, player)
        if match.status != MatchStatus.ABORTED:
            checks.not_over(match)
            if not can_abort(match, seat):
                raise wrong_state(_why_no_abort(match))
            change.abort(by=seat)
    return match


def can_abort(match: Match, seat: int) -> bool:
    """Its creator can abort an open match, and any player one where someone has yet to move."""
    position = match.position
    if match.is_over or match.in_tournament:
        return False
    return seat == 0 if position is None else not position.exits and not all(position.moves_made)


def call_off(*, match_id: Id) -> Match:
    """Abort any unfinished match, on the word of staff or of its tournament."""
    with changing(match_id, unreadable_too=True) as change:
        checks.not_over(change.match)
        change.stop(EndReason.ABORTED)
    return change.match


def put_out(*, match_id: Id, seats: Collection[int], reason: EndReason) -> Match:
    """Put seats out, on the word of staff or of the match's tournament."""
    with changing(match_id) as change:
        position = checks.in_play(change.match)
        if not seats or not set(seats) <= set(position.still_in):
            raise wrong_state(_("Choose from the seats that are still in the match."))
        change.drop_out(position, seats, reason)
    return change.match


def _why_no_abort(match: Match) -> str:
    if match.in_tournament:
        return _("A tournament match cannot be aborted. Play it or resign.")
    if match.status == MatchStatus.OPEN:
        return _("Only its creator can abort an open match. Leave it instead.")
    return _("Play has begun, so the match cannot be aborted. Resign instead.")
