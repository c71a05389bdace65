"""Challenges and seeks, as the players that they concern see them."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Self

from strawberry import ID, Private

from api.types.describe import enum, field, in_rest, input, output
from api.types.games import Game
from api.types.house_rules import HouseRules, show_rules
from api.types.node import Node
from api.types.players import Player
from api.types.rows import loading, row_output
from api.types.terms import RATED, SEED, Clock, TermsInput
from games.lobby import models
from games.lobby.models import ChallengeStatus, SeekStatus
from games.lobby.services import challenges, seeks
from players.models import Player as Viewer
from stolik import Level

enum(
    ChallengeStatus,
    "Where a challenge stands.",
    PENDING="Waiting for an answer.",
    ACCEPTED="Its match has started.",
    DECLINED="The opponent said no.",
    CANCELLED="The challenger took it back.",
    EXPIRED="No answer came in time.",
)
enum(
    SeekStatus,
    "Where a seek stands.",
    PENDING="Waiting for an opponent.",
    MATCHED="Its match has started.",
    CANCELLED="The player took it back, made another for the same game, or began a live match.",
    EXPIRED="Nobody came in time.",
)

_FIRST_SEAT = "Who moves first: 0 is the challenger, 1 the opponent. Null draws lots."
_PRIVATE = "The match is hidden from spectators."
_BOT = "The bot to play if nobody has come when the wait ends."


@output
class Proposal:
    """What a challenge and a seek both have."""

    id: ID = field("Not guessable.")
    game: Game = field("Which game.")
    rules: HouseRules = field("The house rules.")
    clock: Clock = field("How much time each seat will have.")
    match_id: ID | None = field("The match that came of it.")
    created_at: datetime = field("When it was made.")
    expires_at: datetime = field("When the wait ends.")


def _shared(proposal: models.Proposal) -> dict[str, Any]:
    return {
        "id": ID(str(proposal.pk)),
        "game": Game(proposal.game),
        "rules": show_rules(proposal.game, proposal.terms.rules),
        "clock": Clock.of(proposal.terms.clock),
        "match_id": ID(str(proposal.match_id)) if proposal.match_id else None,
        "created_at": proposal.created_at,
        "expires_at": proposal.expires_at,
    }


@in_rest(
    "id game rules clock matchId createdAt expiresAt status challenger opponent firstSeat",
    "isPrivate isRated isSeeded",
)
@row_output(models.Challenge)
class Challenge(Proposal, Node):
    """An invitation to one player, for a match of two. Only those two can see it."""

    status: ChallengeStatus = field("Where it stands.")
    first_seat: int | None = field(_FIRST_SEAT)
    is_private: bool = field(_PRIVATE)
    is_seeded: bool = field("The challenger has given a seed, and so may know the deal.")
    row: Private[models.Challenge]

    @classmethod
    def of(cls, challenge: models.Challenge) -> Self:
        return cls(
            status=ChallengeStatus(challenge.status),
            first_seat=challenge.first_seat,
            is_private=challenge.is_private,
            is_seeded=challenge.given_seed is not None,
            row=challenge,
            **_shared(challenge),
        )

    @classmethod
    def listed(
        cls, challenges: Sequence[models.Challenge], _viewer: Viewer | None
    ) -> dict[models.Challenge, Self]:
        return {challenge: cls.of(challenge) for challenge in challenges}

    @loading(select_related=["challenger", "opponent"])
    def is_rated(self) -> bool:
        """Its match would be rated, if it started now."""
        row = self.row
        may_be_rated = row.may_be_rated and not self.is_seeded
        return may_be_rated and row.terms.are_rated_for([row.challenger, row.opponent])

    @loading(select_related="challenger")
    def challenger(self) -> Player:
        """Who sent it, and will have seat 0."""
        return Player.of(self.row.challenger)

    @loading(select_related="opponent")
    def opponent(self) -> Player:
        """Who is to answer, and will have seat 1."""
        return Player.of(self.row.opponent)


@in_rest("id game rules clock matchId createdAt expiresAt status bot")
@output
class Seek(Proposal):
    """A request for a match of two against anyone of like strength. Only its maker can see it."""

    status: SeekStatus = field("Where it stands.")
    bot: Level | None = field(_BOT)

    @classmethod
    def of(cls, seek: models.Seek) -> Self:
        bot = Level(seek.bot_level) if seek.bot_level else None
        return cls(status=SeekStatus(seek.status), bot=bot, **_shared(seek))


@in_rest("challenge seek caughtUp")
@output
class MyLobbyUpdate:
    """A change to one of the viewer's challenges or seeks."""

    challenge: Challenge | None = field("A challenge, sent or received, as it is now.")
    seek: Seek | None = field("A seek as it is now.")
    caught_up: bool = field("True in the one empty message that follows the opening ones.")

    @classmethod
    def of(cls, proposal: models.Proposal | None) -> Self:
        return cls(
            challenge=Challenge.of(proposal) if isinstance(proposal, models.Challenge) else None,
            seek=Seek.of(proposal) if isinstance(proposal, models.Seek) else None,
            caught_up=proposal is None,
        )


def blocked_players(
    blocks: Sequence[models.Block], _viewer: Viewer | None
) -> dict[models.Block, Player]:
    return {block: Player.of(block.blocked) for block in blocks}


@input
class ChallengeInput(TermsInput):
    """A challenge to send. Give either `opponentId` or `opponentName`."""

    opponent_id: ID | None = field("The id of an account or a guest.", default=None)
    opponent_name: str | None = field("The name of an account, in any case.", default=None)
    first_seat: int | None = field(_FIRST_SEAT, default=None)
    is_private: bool = field(_PRIVATE, default=False)
    is_rated: bool = field(RATED, default=True)
    seed: int | None = field(f"{SEED} Only in a sandbox.", default=None)
    wait_seconds: int = field(
        f"How long to wait for an answer: {challenges.LONGEST_WAIT} at most.",
        default=challenges.USUAL_WAIT,
    )


@input
class SeekInput(TermsInput):
    """A seek to make. It meets only seeks with the same game, house rules and clock."""

    bot: Level | None = field(_BOT, default=None)
    wait_seconds: int | None = field(
        f"How long to wait for an opponent: {seeks.LONGEST_WAIT} at most. If left out, "
        f"{seeks.USUAL_WAIT}, or {seeks.USUAL_WAIT_FOR_BOT} with a bot.",
        default=None,
    )
