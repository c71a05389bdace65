"""Choosing a tournament's helpers, and deleting it."""

from api.graphql.context import Info
from api.graphql.fields.accounts import DonePayload
from api.graphql.fields.tournament_mutations import TournamentPayload
from api.graphql.payloads import mutation
from api.types.arguments import HelperId, TournamentId
from api.types.describe import output
from players.tokens import Scope
from tournaments import services


@output
class Mutation:
    @mutation
    def add_helper(
        self, info: Info, tournament_id: TournamentId, player_id: HelperId
    ) -> TournamentPayload:
        """Lets a player run this tournament: everything but its settings, its helpers, and
        cancelling or deleting it. An entrant cannot be made one. Adding twice is harmless."""
        player = info.context.actor(Scope.ORGANISE)
        changed = services.add_helper(
            player=player, tournament_id=tournament_id, player_id=player_id
        )
        return TournamentPayload.of(changed, info)

    @mutation
    def remove_helper(
        self, info: Info, tournament_id: TournamentId, player_id: HelperId
    ) -> TournamentPayload:
        """Takes a helper's rights away. A helper steps down by giving their own id."""
        player = info.context.actor(Scope.ORGANISE)
        changed = services.remove_helper(
            player=player, tournament_id=tournament_id, player_id=player_id
        )
        return TournamentPayload.of(changed, info)

    @mutation
    def delete_tournament(self, info: Info, tournament_id: TournamentId) -> DonePayload:
        """Deletes a tournament that has not started, or was cancelled before its start, with its
        entrants and its log."""
        player = info.context.actor(Scope.ORGANISE)
        services.delete_tournament(player=player, tournament_id=tournament_id)
        return DonePayload(done=True)
