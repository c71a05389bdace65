"""Ways back from an organiser's slips, withdrawing several together, and previews."""

from api.graphql.context import Info
from api.graphql.fields.tournament_mutations import TournamentPayload
from api.graphql.payloads import Payload, mutation
from api.types.arguments import (
    EntrantId,
    EntrantIds,
    PairingId,
    PairingVersion,
    Reason,
    TournamentId,
)
from api.types.describe import field, output
from api.types.previews import Preview, Proposed
from players.tokens import Scope
from tournaments import services


@output
class PreviewPayload(Payload):
    """What a change would lead to, or why it would be refused."""

    preview: Preview | None = field("What would follow.", default=None)


@output
class Mutation:
    @mutation
    def preview_change(
        self, info: Info, tournament_id: TournamentId, input: Proposed
    ) -> PreviewPayload:
        """Tries a change and takes it back, so nothing is stored, published or sent. It is refused
        as the change would be, and counts against the same limits."""
        player = info.context.actor(Scope.ORGANISE)
        return PreviewPayload(preview=Preview.of(input, player=player, tournament_id=tournament_id))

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
