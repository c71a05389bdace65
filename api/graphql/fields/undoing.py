"""Ways back from an organiser's slips, and withdrawing several together."""

from api.graphql.context import Info
from api.graphql.fields.tournament_mutations import TournamentPayload
from api.graphql.payloads import mutation
from api.types.arguments import (
    EntrantId,
    EntrantIds,
    PairingId,
    PairingVersion,
    Reason,
    TournamentId,
)
from api.types.describe import output
from players.tokens import Scope
from tournaments import services


@output
class Mutation:
    @mutation
    def reopen_entries(self, info: Info, tournament_id: TournamentId) -> TournamentPayload:
        """Undoes a start, while no game has a result or a move."""
        player = info.context.actor(Scope.ORGANISE)
        changed = services.reopen_entries(player=player, tournament_id=tournament_id)
        return TournamentPayload.of(changed, info)

    @mutation
    def withdraw_entrants(
        self, info: Info, entrant_ids: EntrantIds, reason: Reason = None
    ) -> TournamentPayload:
        """Withdraws several at one moment. A game between two of them is a double forfeit."""
        player = info.context.actor(Scope.ORGANISE)
        changed = services.withdraw_entrants(player=player, entrant_ids=entrant_ids, reason=reason)
        return TournamentPayload.of(changed, info)

    @mutation
    def reinstate_entrant(
        self, info: Info, entrant_id: EntrantId, reason: Reason = None
    ) -> TournamentPayload:
        """Undoes a withdrawal. Swiss rounds that have begun without them stand. It is refused if a
        playoff or a knock-out game that depends on their leaving has begun."""
        player = info.context.actor(Scope.ORGANISE)
        changed = services.reinstate_entrant(player=player, entrant_id=entrant_id, reason=reason)
        return TournamentPayload.of(changed, info)

    @mutation
    def undo_correction(
        self,
        info: Info,
        pairing_id: PairingId,
        reason: Reason = None,
        version: PairingVersion = None,
    ) -> TournamentPayload:
        """Brings back the result that the game's last correction replaced, and with it the playoffs
        and knock-out games that the correction made void."""
        player = info.context.actor(Scope.ORGANISE)
        changed = services.undo_correction(
            player=player, pairing_id=pairing_id, reason=reason, version=version
        )
        return TournamentPayload.of(changed, info)
