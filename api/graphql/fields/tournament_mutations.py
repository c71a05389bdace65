"""Organising tournaments, and joining and leaving them."""

from typing import Annotated, Self

from api.graphql.context import Info
from api.graphql.payloads import Key, Payload, mutation
from api.types.arguments import (
    AbsentSeats,
    BotLevel,
    EntrantId,
    EntrantName,
    FirstClub,
    InviteCode,
    ListedRating,
    PairingId,
    PairingVersion,
    Points,
    Reason,
    RequiredReason,
    TournamentId,
    WhoForfeits,
)
from api.types.describe import argument, field, output
from api.types.tournament_inputs import TournamentChanges, TournamentInput
from api.types.tournaments import Tournament
from players.tokens import Scope
from tournaments import models, reading, services

Input = Annotated[TournamentInput, argument("The tournament's name, game and rules.")]
Changes = Annotated[TournamentChanges, argument("The settings to change.")]


@output
class TournamentPayload(Payload):
    """A tournament after a change."""

    tournament: Tournament | None = field("The tournament as it is now.", default=None)

    @classmethod
    def of(cls, tournament: models.Tournament, info: Info) -> Self:
        return cls(tournament=Tournament.changed_by(tournament, info.context.caller))


@output
class Mutation:
    @mutation
    def create_tournament(self, info: Info, input: Input, key: Key = None) -> TournamentPayload:
        """Any player can organise one. They are not entered until they join it."""
        player = info.context.actor(Scope.ORGANISE)
        created = services.create_tournament(player=player, setup=input.setup(), key=key)
        return TournamentPayload.of(created, info)

    @mutation
    def update_tournament(
        self, info: Info, tournament_id: TournamentId, input: Input
    ) -> TournamentPayload:
        """Replaces the whole setup, before the start. What is left out takes its default."""
        player = info.context.actor(Scope.ORGANISE)
        changed = services.update_tournament(
            player=player, tournament_id=tournament_id, setup=input.setup()
        )
        return TournamentPayload.of(changed, info)

    @mutation
    def change_tournament(
        self, info: Info, tournament_id: TournamentId, input: Changes
    ) -> TournamentPayload:
        """Changes only the settings given. After the start, only `name` and `lateEntry`."""
        player = info.context.actor(Scope.ORGANISE)
        changed = services.change_tournament(
            player=player, tournament_id=tournament_id, changes=input.changes()
        )
        return TournamentPayload.of(changed, info)

    @mutation
    def join_tournament(
        self, info: Info, tournament_id: TournamentId, invite_code: InviteCode = None
    ) -> TournamentPayload:
        """Entrants are seeded in the order they enter. Joining twice is harmless, and a tournament
        that has reached its cap refuses as MATCH_FULL."""
        player = info.context.actor(Scope.PLAY)
        changed = services.join_tournament(
            player=player, tournament_id=tournament_id, invite_code=invite_code
        )
        return TournamentPayload.of(changed, info)

    @mutation
    def leave_tournament(self, info: Info, tournament_id: TournamentId) -> TournamentPayload:
        """Takes the viewer off the list or, after the start, withdraws them."""
        player = info.context.actor(Scope.PLAY)
        changed = services.leave_tournament(player=player, tournament_id=tournament_id)
        return TournamentPayload.of(changed, info)

    @mutation
    def add_bot_entrant(
        self, info: Info, tournament_id: TournamentId, level: BotLevel, key: Key = None
    ) -> TournamentPayload:
        """Enters one of the server's bots in an online tournament."""
        player = info.context.actor(Scope.ORGANISE)
        changed = services.add_bot_entrant(
            player=player, tournament_id=tournament_id, level=level.value, key=key
        )
        return TournamentPayload.of(changed, info)

    @mutation
    def add_named_entrant(
        self,
        info: Info,
        tournament_id: TournamentId,
        name: EntrantName,
        key: Key = None,
        club: FirstClub = None,
        rating: ListedRating = None,
    ) -> TournamentPayload:
        """An entrant of an over-the-board tournament: a name, with no account."""
        player = info.context.actor(Scope.ORGANISE)
        changed = services.add_named_entrants(
            player=player,
            tournament_id=tournament_id,
            names=[services.Newcomer(name, club or "", rating)],
            key=key,
        )
        return TournamentPayload.of(changed, info)

    @mutation
    def rename_entrant(
        self, info: Info, entrant_id: EntrantId, name: EntrantName
    ) -> TournamentPayload:
        """Puts the name of an over-the-board entrant right, at any time."""
        player = info.context.actor(Scope.ORGANISE)
        changed = services.rename_entrant(player=player, entrant_id=entrant_id, name=name)
        return TournamentPayload.of(changed, info)

    @mutation
    def shuffle_seeds(
        self, info: Info, tournament_id: TournamentId, key: Key = None
    ) -> TournamentPayload:
        """Draws the seeds at random, before the start."""
        player = info.context.actor(Scope.ORGANISE)
        changed = services.shuffle_seeds(player=player, tournament_id=tournament_id, key=key)
        return TournamentPayload.of(changed, info)

    @mutation
    def start_tournament(self, info: Info, tournament_id: TournamentId) -> TournamentPayload:
        """Closes entry and draws the schedule. Online, the first games start at once."""
        player = info.context.actor(Scope.ORGANISE)
        changed = services.start_tournament(player=player, tournament_id=tournament_id)
        return TournamentPayload.of(changed, info)

    @mutation
    def record_result(
        self,
        info: Info,
        pairing_id: PairingId,
        points: Points = None,
        forfeit: WhoForfeits = None,
        absent_seats: AbsentSeats = None,
        reason: Reason = None,
        version: PairingVersion = None,
    ) -> TournamentPayload:
        """Enters or corrects a result: either `points` or who forfeits. A correction needs a
        reason. An online game that has not ended can only be forfeited."""
        player = info.context.actor(Scope.ORGANISE)
        changed = services.record_result(
            player=player,
            pairing_id=pairing_id,
            points=points,
            forfeit=forfeit,
            absent_seats=absent_seats,
            reason=reason,
            version=version,
        )
        return TournamentPayload.of(changed, info)

    @mutation
    def clear_result(
        self,
        info: Info,
        pairing_id: PairingId,
        reason: RequiredReason,
        version: PairingVersion = None,
    ) -> TournamentPayload:
        """Takes back a result that was entered too soon, so that the game is to be played again.
        Only over the board, and while the regular games, or its playoff, are not all over."""
        player = info.context.actor(Scope.ORGANISE)
        changed = services.clear_result(
            player=player, pairing_id=pairing_id, reason=reason, version=version
        )
        return TournamentPayload.of(changed, info)

    @mutation
    def withdraw_entrant(
        self, info: Info, entrant_id: EntrantId, reason: Reason = None
    ) -> TournamentPayload:
        """Takes an entrant off the list or, after the start, withdraws them."""
        player = info.context.actor(Scope.ORGANISE)
        if reading.is_own_entry_elsewhere(player=player, entrant_id=entrant_id):
            info.context.actor(Scope.PLAY)
        changed = services.withdraw_entrant(player=player, entrant_id=entrant_id, reason=reason)
        return TournamentPayload.of(changed, info)

    @mutation
    def cancel_tournament(
        self, info: Info, tournament_id: TournamentId, reason: Reason = None
    ) -> TournamentPayload:
        """Ends it for good, with no winner. Matches in play are aborted."""
        player = info.context.actor(Scope.ORGANISE)
        changed = services.cancel_tournament(
            player=player, tournament_id=tournament_id, reason=reason
        )
        return TournamentPayload.of(changed, info)
