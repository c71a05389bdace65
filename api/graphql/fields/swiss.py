"""Changing a Swiss by hand."""

from api.graphql.context import Info
from api.graphql.fields.tournament_mutations import TournamentPayload
from api.graphql.payloads import Key, mutation
from api.types.arguments import (
    EntrantId,
    IsExcused,
    RoundNumber,
    TournamentId,
    TwoEntrantIds,
)
from api.types.describe import output
from players.tokens import Scope
from tournaments import services


@output
class Mutation:
    @mutation
    def excuse_entrant(
        self, info: Info, entrant_id: EntrantId, round: RoundNumber, is_excused: IsExcused = True
    ) -> TournamentPayload:
        """Lets an entrant sit out a round of a Swiss, for no points. A round that is drawn but has
        not begun is drawn again."""
        player = info.context.actor(Scope.ORGANISE)
        changed = services.excuse_entrant(
            player=player, entrant_id=entrant_id, round=round, is_excused=is_excused
        )
        return TournamentPayload.of(changed, info)

    @mutation
    def redraw_round(
        self, info: Info, tournament_id: TournamentId, round: RoundNumber
    ) -> TournamentPayload:
        """Draws a Swiss round again, from the table and the field as they are now. Only while none
        of its games has a result or a move."""
        player = info.context.actor(Scope.ORGANISE)
        changed = services.redraw_round(player=player, tournament_id=tournament_id, round=round)
        return TournamentPayload.of(changed, info)

    @mutation
    def swap_entrants(
        self,
        info: Info,
        tournament_id: TournamentId,
        round: RoundNumber,
        entrant_ids: TwoEntrantIds,
        key: Key = None,
    ) -> TournamentPayload:
        """Two exchange their places in a Swiss round that has no result and no move: at two tables,
        at one, or at a table and resting. Their games get new ids."""
        player = info.context.actor(Scope.ORGANISE)
        changed = services.swap_entrants(
            player=player,
            tournament_id=tournament_id,
            round=round,
            entrant_ids=entrant_ids,
            key=key,
        )
        return TournamentPayload.of(changed, info)
