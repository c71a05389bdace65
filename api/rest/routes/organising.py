"""Running a tournament: its setup, its entrants and its results."""

from typing import Annotated

from api.rest.routing import Example, Routes
from api.types.arguments import (
    AbsentSeats,
    BotLevel,
    EntrantId,
    EntrantName,
    FirstClub,
    HelperId,
    ListedRating,
    NewClub,
    PairingId,
    PairingVersion,
    Points,
    Reason,
    RequiredReason,
    SeededIds,
    TournamentId,
    WhoForfeits,
)
from api.types.seeding import SeedsBy
from api.types.tournament_inputs import TournamentChanges, TournamentInput
from api.types.tournaments import Tournament
from games.registry import FIRST_GAME
from players.callers import Caller
from players.tokens import Scope
from tournaments import reading, services

routes = Routes("Organising", "Running a tournament. Each answer is the tournament as it now is.")

Organiser = Annotated[Caller, Scope.ORGANISE]

_CUP: Example = {"name": "Spring Cup", "game": FIRST_GAME.name}


@routes.post("/tournaments", status=201, location="/tournaments/{id}", example=_CUP)
def create_tournament(
    caller: Organiser, input: TournamentInput, key: str | None = None
) -> Tournament:
    """Create a tournament. Its organiser is not entered until they join it."""
    player = caller.actor(Scope.ORGANISE)
    created = services.create_tournament(player=player, setup=input.setup(), key=key)
    return Tournament.changed_by(created, caller)


@routes.put("/tournaments/{tournamentId}", example=_CUP)
def update_tournament(
    caller: Organiser, tournament_id: TournamentId, input: TournamentInput
) -> Tournament:
    """Replace the whole setup, before the start. What is left out takes its default."""
    player = caller.actor(Scope.ORGANISE)
    changed = services.update_tournament(
        player=player, tournament_id=tournament_id, setup=input.setup()
    )
    return Tournament.changed_by(changed, caller)


@routes.patch("/tournaments/{tournamentId}", example={"isPrivate": True})
def change_tournament(
    caller: Organiser, tournament_id: TournamentId, input: TournamentChanges
) -> Tournament:
    """Change only the settings that are given. After the start, only `name` and `lateEntry`."""
    player = caller.actor(Scope.ORGANISE)
    changed = services.change_tournament(
        player=player, tournament_id=tournament_id, changes=input.changes()
    )
    return Tournament.changed_by(changed, caller)


@routes.delete("/tournaments/{tournamentId}")
def delete_tournament(caller: Organiser, tournament_id: TournamentId) -> None:
    """Delete a tournament that never started. Its entrants and its log go with it."""
    services.delete_tournament(player=caller.actor(Scope.ORGANISE), tournament_id=tournament_id)


@routes.put("/tournaments/{tournamentId}/helpers/{playerId}")
def add_helper(caller: Organiser, tournament_id: TournamentId, player_id: HelperId) -> Tournament:
    """Let a player help to run it. They can do everything but change its settings or helpers, and
    cancel or delete it. An entrant cannot be made a helper."""
    player = caller.actor(Scope.ORGANISE)
    changed = services.add_helper(player=player, tournament_id=tournament_id, player_id=player_id)
    return Tournament.changed_by(changed, caller)


@routes.delete("/tournaments/{tournamentId}/helpers/{playerId}")
def remove_helper(
    caller: Organiser, tournament_id: TournamentId, player_id: HelperId
) -> Tournament:
    """Take a helper's rights away. A helper steps down by giving their own id."""
    player = caller.actor(Scope.ORGANISE)
    changed = services.remove_helper(
        player=player, tournament_id=tournament_id, player_id=player_id
    )
    return Tournament.changed_by(changed, caller)


@routes.post("/tournaments/{tournamentId}/bots")
def add_bot_entrant(
    caller: Organiser, tournament_id: TournamentId, level: BotLevel, key: str | None = None
) -> Tournament:
    """Enter one of the server's bots in an online tournament."""
    player = caller.actor(Scope.ORGANISE)
    changed = services.add_bot_entrant(
        player=player, tournament_id=tournament_id, level=level.value, key=key
    )
    return Tournament.changed_by(changed, caller)


@routes.post("/tournaments/{tournamentId}/entrants")
def add_named_entrant(
    caller: Organiser,
    tournament_id: TournamentId,
    name: EntrantName,
    key: str | None = None,
    club: FirstClub = None,
    rating: ListedRating = None,
) -> Tournament:
    """Enter a name, with no account, in an over-the-board tournament."""
    player = caller.actor(Scope.ORGANISE)
    changed = services.add_named_entrants(
        player=player,
        tournament_id=tournament_id,
        names=[services.Newcomer(name, club or "", rating)],
        key=key,
    )
    return Tournament.changed_by(changed, caller)


@routes.put("/entrants/{entrantId}/name")
def rename_entrant(caller: Organiser, entrant_id: EntrantId, name: EntrantName) -> Tournament:
    """Put the name of an over-the-board entrant right, at any time."""
    player = caller.actor(Scope.ORGANISE)
    changed = services.rename_entrant(player=player, entrant_id=entrant_id, name=name)
    return Tournament.changed_by(changed, caller)


@routes.put("/entrants/{entrantId}/club")
def set_entrant_club(caller: Organiser, entrant_id: EntrantId, club: NewClub) -> Tournament:
    """Set the club or class of any entrant, at any time."""
    player = caller.actor(Scope.ORGANISE)
    changed = services.set_entrant_club(player=player, entrant_id=entrant_id, club=club)
    return Tournament.changed_by(changed, caller)


@routes.post("/entrants/{entrantId}/withdraw")
def withdraw_entrant(caller: Organiser, entrant_id: EntrantId, reason: Reason = None) -> Tournament:
    """Take an entrant off the list or, after the start, withdraw them."""
    player = caller.actor(Scope.ORGANISE)
    if reading.is_own_entry_elsewhere(player=player, entrant_id=entrant_id):
        caller.actor(Scope.PLAY)
    changed = services.withdraw_entrant(player=player, entrant_id=entrant_id, reason=reason)
    return Tournament.changed_by(changed, caller)


@routes.post("/tournaments/{tournamentId}/seeds/order")
def order_seeds(caller: Organiser, tournament_id: TournamentId, by: SeedsBy) -> Tournament:
    """Seed the field as it was entered, or by rating, before the start."""
    player = caller.actor(Scope.ORGANISE)
    changed = services.order_seeds(player=player, tournament_id=tournament_id, by=by)
    return Tournament.changed_by(changed, caller)


@routes.put("/tournaments/{tournamentId}/seeds")
def set_seeds(caller: Organiser, tournament_id: TournamentId, entrant_ids: SeededIds) -> Tournament:
    """Seed the field in the order given, before the start. It refuses as STALE if the ids are not
    those of the whole field."""
    player = caller.actor(Scope.ORGANISE)
    changed = services.set_seeds(
        player=player, tournament_id=tournament_id, entrant_ids=entrant_ids
    )
    return Tournament.changed_by(changed, caller)


@routes.post("/tournaments/{tournamentId}/shuffle")
def shuffle_seeds(
    caller: Organiser, tournament_id: TournamentId, key: str | None = None
) -> Tournament:
    """Draw the seeds at random, before the start."""
    player = caller.actor(Scope.ORGANISE)
    changed = services.shuffle_seeds(player=player, tournament_id=tournament_id, key=key)
    return Tournament.changed_by(changed, caller)


@routes.post("/tournaments/{tournamentId}/start")
def start_tournament(caller: Organiser, tournament_id: TournamentId) -> Tournament:
    """Close entry and draw the schedule. Online, the first games start at once."""
    player = caller.actor(Scope.ORGANISE)
    started = services.start_tournament(player=player, tournament_id=tournament_id)
    return Tournament.changed_by(started, caller)


@routes.put("/pairings/{pairingId}/result", example={"points": [17, 12]})
def record_result(
    caller: Organiser,
    pairing_id: PairingId,
    points: Points = None,
    forfeit: WhoForfeits = None,
    absent_seats: AbsentSeats = None,
    reason: Reason = None,
    version: PairingVersion = None,
) -> Tournament:
    """Enter or correct a result. Give `points` or who forfeits, and for a correction a reason."""
    player = caller.actor(Scope.ORGANISE)
    changed = services.record_result(
        player=player,
        pairing_id=pairing_id,
        points=points,
        forfeit=forfeit,
        absent_seats=absent_seats,
        reason=reason,
        version=version,
    )
    return Tournament.changed_by(changed, caller)


@routes.post("/pairings/{pairingId}/clear")
def clear_result(
    caller: Organiser, pairing_id: PairingId, reason: RequiredReason, version: PairingVersion = None
) -> Tournament:
    """Take back a result that was entered too soon. The game is then to be played again."""
    player = caller.actor(Scope.ORGANISE)
    changed = services.clear_result(
        player=player, pairing_id=pairing_id, reason=reason, version=version
    )
    return Tournament.changed_by(changed, caller)


@routes.post("/tournaments/{tournamentId}/cancel")
def cancel_tournament(
    caller: Organiser, tournament_id: TournamentId, reason: Reason = None
) -> Tournament:
    """End a tournament for good, with no winner. Matches in play are aborted."""
    player = caller.actor(Scope.ORGANISE)
    ended = services.cancel_tournament(player=player, tournament_id=tournament_id, reason=reason)
    return Tournament.changed_by(ended, caller)
