"""Giving entrants their clubs and their seeds."""

from api.graphql.context import Info
from api.graphql.fields.tournament_mutations import TournamentPayload
from api.graphql.payloads import mutation
from api.types.arguments import EntrantId, NewClub, SeededIds, TournamentId
from api.types.describe import output
from api.types.seeding import SeedsBy
from players.tokens import Scope
from tournaments import services


@output
class Mutation:
    @mutation
    def set_entrant_club(
        self, info: Info, entrant_id: EntrantId, club: NewClub
    ) -> TournamentPayload:
        """Sets the club or class of any entrant, at any time."""
        player = info.context.actor(Scope.ORGANISE)
        changed = services.set_entrant_club(player=player, entrant_id=entrant_id, club=club)
        return TournamentPayload.of(changed, info)

    @mutation
    def order_seeds(
        self, info: Info, tournament_id: TournamentId, by: SeedsBy
    ) -> TournamentPayload:
        """Seeds the field as it was entered, or by rating, before the start."""
        player = info.context.actor(Scope.ORGANISE)
        changed = services.order_seeds(player=player, tournament_id=tournament_id, by=by)
        return TournamentPayload.of(changed, info)

    @mutation
    def set_seeds(
        self, info: Info, tournament_id: TournamentId, entrant_ids: SeededIds
    ) -> TournamentPayload:
        """Seeds the field in the order given, before the start. It refuses as STALE if the ids
        are not those of the whole field."""
        player = info.context.actor(Scope.ORGANISE)
        changed = services.set_seeds(
            player=player, tournament_id=tournament_id, entrant_ids=entrant_ids
        )
        return TournamentPayload.of(changed, info)
