"""Ways back from an organiser's slips, withdrawing several together, and previews."""

from api.rest.routes.organising import Organiser
from api.rest.routing import Routes
from api.types.arguments import (
    EntrantId,
    EntrantIds,
    PairingId,
    PairingVersion,
    Reason,
    TournamentId,
)
from api.types.previews import Preview, ProposedChange
from api.types.tournaments import Tournament
from players.tokens import Scope
from tournaments import services

routes = Routes("Undoing", "Ways back from a slip, and what a change would lead to.")


@routes.post("/tournaments/{tournamentId}/preview", example={"reopenEntries": True})
def preview_change(
    caller: Organiser, tournament_id: TournamentId, input: ProposedChange
) -> Preview:
    """Ask what a change would lead to. Nothing is stored, published or sent. It is refused as the
    change would be, and counts against the same limits."""
    return Preview.of(input, player=caller.actor(Scope.ORGANISE), tournament_id=tournament_id)


@routes.post("/tournaments/{tournamentId}/reopen")
def reopen_entries(caller: Organiser, tournament_id: TournamentId) -> Tournament:
    """Undo a start, while no game has a result or a move."""
    player = caller.actor(Scope.ORGANISE)
    changed = services.reopen_entries(player=player, tournament_id=tournament_id)
    return Tournament.changed_by(changed, caller)


@routes.post("/entrants/withdraw")
def withdraw_entrants(
    caller: Organiser, entrant_ids: EntrantIds, reason: Reason = None
) -> Tournament:
    """Withdraw several at one moment. A game between two of them is a double forfeit."""
    player = caller.actor(Scope.ORGANISE)
    changed = services.withdraw_entrants(player=player, entrant_ids=entrant_ids, reason=reason)
    return Tournament.changed_by(changed, caller)


@routes.post("/entrants/{entrantId}/reinstate")
def reinstate_entrant(
    caller: Organiser, entrant_id: EntrantId, reason: Reason = None
) -> Tournament:
    """Undo a withdrawal, unless a playoff or a knock-out game that depends on it has begun."""
    player = caller.actor(Scope.ORGANISE)
    changed = services.reinstate_entrant(player=player, entrant_id=entrant_id, reason=reason)
    return Tournament.changed_by(changed, caller)


@routes.post("/pairings/{pairingId}/undo")
def undo_correction(
    caller: Organiser, pairing_id: PairingId, reason: Reason = None, version: PairingVersion = None
) -> Tournament:
    """Bring back the result that the game's last correction replaced, and what depended on it."""
    player = caller.actor(Scope.ORGANISE)
    changed = services.undo_correction(
        player=player, pairing_id=pairing_id, reason=reason, version=version
    )
    return Tournament.changed_by(changed, caller)
