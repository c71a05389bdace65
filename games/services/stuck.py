"""Ending a stuck match, on the word of staff."""

from collections.abc import Collection

from django.db import transaction
from django.dispatch import Signal

from games.models import Match
from games.services import endings
from players.models import Player
from stolik import EndReason

#: `match`, `staff`, `forfeiting` and `reason`, as given to `end_match`. It is sent inside the
#: transaction but before the match is locked, so a receiver may lock the match's tournament.
ending_by_staff = Signal()


@transaction.atomic
def end_match(*, staff: Player, match: Match, forfeiting: Collection[int], reason: str) -> None:
    """These seats forfeit. With none, the match is aborted."""
    ending_by_staff.send(Match, match=match, staff=staff, forfeiting=forfeiting, reason=reason)
    if forfeiting:
        endings.put_out(match_id=match.pk, seats=forfeiting, reason=EndReason.FORFEIT)
    else:
        endings.call_off(match_id=match.pk)
