"""Changing a Swiss by hand."""

from api.rest.routes.organising import Organiser
from api.rest.routing import Routes
from api.types.arguments import (
    EntrantId,
    IsExcused,
    RoundNumber,
    TournamentId,
    TwoEntrantIds,
)
from api.types.tournaments import Tournament
from players.tokens import Scope
from tournaments import services

routes = Routes("Swiss", "Changing a Swiss by hand. Each answer is the tournament as it now is.")


@routes.post("/entrants/{entrantId}/excuse")
def excuse_entrant(
    caller: Organiser, entrant_id: EntrantId, round: RoundNumber, is_excused: IsExcused = True
) -> Tournament:
    """Let an entrant sit out a round, for no points. One that has not begun is drawn again."""
    player = caller.actor(Scope.ORGANISE)
    changed = services.excuse_entrant(
        player=player, entrant_id=entrant_id, round=round, is_excused=is_excused
    )
    return Tournament.changed_by(changed, caller)


@routes.post("/tournaments/{tournamentId}/redraw")
def redraw_round(caller: Organiser, tournament_id: TournamentId, round: RoundNumber) -> Tournament:
    """Draw a round again from the table as it is now, while it has no result and no move."""
    player = caller.actor(Scope.ORGANISE)
    changed = services.redraw_round(player=player, tournament_id=tournament_id, round=round)
    return Tournament.changed_by(changed, caller)


@routes.post("/tournaments/{tournamentId}/swap")
def swap_entrants(
    caller: Organiser,
    tournament_id: TournamentId,
    round: RoundNumber,
    entrant_ids: TwoEntrantIds,
    key: str | None = None,
) -> Tournament:
    """Exchange two entrants' places in a round that has not begun. Their games get new ids."""
    player = caller.actor(Scope.ORGANISE)
    changed = services.swap_entrants(
        player=player, tournament_id=tournament_id, round=round, entrant_ids=entrant_ids, key=key
    )
    return Tournament.changed_by(changed, caller)
