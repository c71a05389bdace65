"""What the holder of an invite code may know before they join."""

from typing import Self

from strawberry import ID

from api.types.describe import enum, field, in_rest, output
from api.types.games import Game
from api.types.house_rules import HouseRules, show_rules
from api.types.players import Player
from api.types.terms import Clock
from players.callers import Caller
from tournaments.invitations import InvitationStatus, find_invitation
from tournaments.models import Tournament

enum(
    InvitationStatus,
    "Whether an invite code still lets anyone in.",
    OPEN="There is room.",
    FULL="The tournament has not started, but has no room.",
    STARTED="Play is under way.",
    OVER="It has been played to its end.",
    CANCELLED="It was called off, or nobody came in time.",
)


@in_rest("status host game rules clock matchId tournamentId tournamentName seats freeSeats isMine")
@output
class Invitation:
    """What an invite code leads to: a match or a tournament."""

    status: InvitationStatus = field("Whether it still lets anyone in.")
    host: Player = field("Who created the match, or organises the tournament.")
    game: Game = field("Which game.")
    rules: HouseRules = field("The house rules.")
    clock: Clock = field("How much time each seat has.")
    match_id: ID | None = field("Null for a tournament.")
    tournament_id: ID | None = field("Null for a match.")
    tournament_name: str | None = field("Null for a match.")
    seats: int = field("The match's seats, or the most entrants.")
    free_seats: int = field("How many more can join now.")
    is_mine: bool = field("The viewer has joined already.")

    @classmethod
    def by_code(cls, invite_code: str, caller: Caller) -> Self | None:
        found = find_invitation(
            invite_code=invite_code, viewer=caller.viewer, address=caller.address
        )
        if found is None:
            return None
        to, id = found.to, ID(str(found.to.pk))
        name = to.name if isinstance(to, Tournament) else None
        return cls(
            status=found.status,
            host=Player.of(found.host),
            game=Game(to.game),
            rules=show_rules(to.game, to.terms.rules),
            clock=Clock.of(to.terms.clock),
            match_id=None if name else id,
            tournament_id=id if name else None,
            tournament_name=name,
            seats=found.seats,
            free_seats=found.free_seats,
            is_mine=found.is_mine,
        )
