"""Running a tournament: its setup, its entrants and its results."""

from api.rest.access import Organiser
from api.rest.routing import Example, Routes
from api.types.tournaments import Tournament
from api.types.tournaments_input import TournamentInput
from games.bots import Level
from tournaments import services
from tournaments.pure.results import Forfeit

routes = Routes("Organising", "Running a tournament. Each answer is the tournament as it now is.")

_CUP: Example = {"name": "Spring Cup", "game": "FLOTYLLA"}


@routes.post("/tournaments", status=201, location="/tournaments/{id}", example=_CUP)
def create_tournament(
    player: Organiser, input: TournamentInput, key: str | None = None
) -> Tournament:
    """Create a tournament. Its organiser is not entered until they join it."""
    created = services.create_tournament(player=player, setup=input.setup(), key=key)
    return Tournament.of(created, player)


@routes.put("/tournaments/{tournamentId}", example=_CUP)
def update_tournament(player: Organiser, tournament_id: str, input: TournamentInput) -> Tournament:
    """Replace the whole setup, before the start. What is left out takes its default."""
    changed = services.update_tournament(
        player=player, tournament_id=tournament_id, setup=input.setup()
    )
    return Tournament.of(changed, player)


@routes.post("/tournaments/{tournamentId}/bots")
def add_bot_entrant(
    player: Organiser, tournament_id: str, level: Level, key: str | None = None
) -> Tournament:
    """Enter one of the server's bots in an online tournament."""
    changed = services.add_bot_entrant(
        player=player, tournament_id=tournament_id, level=level.value, key=key
    )
    return Tournament.of(changed, player)


@routes.post("/tournaments/{tournamentId}/entrants")
def add_named_entrant(player: Organiser, tournament_id: str, name: str) -> Tournament:
    """Enter a name, with no account, in an over-the-board tournament."""
    changed = services.add_named_entrants(player=player, tournament_id=tournament_id, names=[name])
    return Tournament.of(changed, player)


@routes.put("/entrants/{entrantId}/name")
def rename_entrant(player: Organiser, entrant_id: str, name: str) -> Tournament:
    """Put the name of an over-the-board entrant right, at any time."""
    changed = services.rename_entrant(player=player, entrant_id=entrant_id, name=name)
    return Tournament.of(changed, player)


@routes.post("/entrants/{entrantId}/withdraw")
def withdraw_entrant(player: Organiser, entrant_id: str, reason: str | None = None) -> Tournament:
    """Take an entrant off the list or, after the start, withdraw them for good."""
    changed = services.withdraw_entrant(player=player, entrant_id=entrant_id, reason=reason)
    return Tournament.of(changed, player)


@routes.post("/tournaments/{tournamentId}/shuffle")
def shuffle_seeds(player: Organiser, tournament_id: str) -> Tournament:
    """Draw the seeds at random, before the start."""
    return Tournament.of(services.shuffle_seeds(player=player, tournament_id=tournament_id), player)


@routes.post("/tournaments/{tournamentId}/start")
def start_tournament(player: Organiser, tournament_id: str) -> Tournament:
    """Close entry and draw the schedule. Online, the first games start at once."""
    started = services.start_tournament(player=player, tournament_id=tournament_id)
    return Tournament.of(started, player)


@routes.put("/pairings/{pairingId}/result", example={"points": [17, 12]})
def record_result(
    player: Organiser,
    pairing_id: str,
    points: list[int] | None = None,
    forfeit: Forfeit | None = None,
    reason: str | None = None,
    version: int | None = None,
) -> Tournament:
    """Enter or correct a result. Give `points` or who forfeits, and for a correction a reason."""
    changed = services.record_result(
        player=player,
        pairing_id=pairing_id,
        points=points,
        forfeit=forfeit,
        reason=reason,
        version=version,
    )
    return Tournament.of(changed, player)


@routes.post("/tournaments/{tournamentId}/cancel")
def cancel_tournament(
    player: Organiser, tournament_id: str, reason: str | None = None
) -> Tournament:
    """End a tournament for good, with no winner. Matches in play are aborted."""
    ended = services.cancel_tournament(player=player, tournament_id=tournament_id, reason=reason)
    return Tournament.of(ended, player)
