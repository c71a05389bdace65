"""The parts of a match: its seats, outcome and review."""

from collections.abc import Sequence
from datetime import datetime
from typing import Self
from uuid import UUID

from strawberry import Private

from api.types.batch import Batch
from api.types.describe import enum, field, in_rest, output, resolver
from api.types.games import EndReason
from api.types.players import Player
from api.types.views import MoveReview, show_review
from foundation import presence
from games import models
from games.ratings.reading import ratings_at
from stolik import Result

enum(
    Result,
    "How a match ended for one seat.",
    name="SeatResult",
    WON="Alone, or with others.",
    DRAWN="It was still in when the match was drawn.",
    LOST="Also by going out, or together with everyone.",
)


@in_rest("reason winner")
@output
class Outcome:
    """How a match ended."""

    reason: EndReason = field("Why.")
    winner: int | None = field("The winning seat, if there is exactly one. See `Seat.result`.")


@in_rest("before after")
@output
class RatingChange:
    """What a rated match did to a player's rating."""

    before: int = field("The rating before the match.")
    after: int = field("The rating after it.")


@in_rest(
    "index points commitment player out outReason deadline remainingSeconds secret rating",
    "ratingChange result score team isConnected",
)
@output
class Seat:
    """A place at a match."""

    index: int = field("Counts from 0. Turns go up by index and wrap around.")
    points: int | None = field("Null until the match has finished.")
    commitment: str | None = field("Hex SHA-256 of `secret`, public from the moment that is fixed.")
    row: Private[models.Seat]
    match: Private[models.Match]
    now: Private[datetime]
    batch: Private[Batch[models.Match]]

    @classmethod
    def of(
        cls, seat: models.Seat, match: models.Match, now: datetime, batch: Batch[models.Match]
    ) -> Self:
        return cls(
            index=seat.index,
            points=seat.points,
            commitment=seat.commitment or None,
            row=seat,
            match=match,
            now=now,
            batch=batch,
        )

    @resolver
    def player(self) -> Player | None:
        """Null while the seat is free."""
        return Player.of(self.row.player) if self.row.player else None

    @resolver
    def is_connected(self) -> bool:
        """The player follows this match on a stream just now. Always true of the server's bots."""
        if (player := self.row.player) is None:
            return False
        return bool(player.bot_level) or player.pk in self.batch.load(_watchers)[self.match.pk]

    @resolver
    def out(self) -> bool:
        """Out of a match that others play on, or lost by claim, resignation or time."""
        return self.match.is_out(self.index)

    @resolver
    def out_reason(self) -> EndReason | None:
        """Why it is out: RESIGNATION, TIMEOUT, FORFEIT, or a reason of the game's own."""
        reason = self.match.exit_reason(self.index)
        return EndReason(reason) if reason else None

    @resolver
    def team(self) -> int | None:
        """Seats with the same number win together. Null without teams, and before the start."""
        teams = self.match.position.teams() if self.match.position else ()
        return next((number for number, team in enumerate(teams) if self.index in team), None)

    @resolver
    def result(self) -> Result | None:
        """Null until the match has finished."""
        return Result(self.row.result) if self.row.result else None

    @resolver
    def score(self) -> float | None:
        """The game's own count, if it keeps one. Null until the match has finished."""
        end = self.match.position
        return end.score(self.index) if end and self.row.result else None

    @resolver
    def deadline(self) -> datetime | None:
        """When this seat's time runs out. Null unless it may move now."""
        return self.match.seat_deadline(self.index)

    @resolver
    def remaining_seconds(self) -> float | None:
        """Time in hand, as of `serverTime`."""
        return self.match.remaining_seconds(self.index, self.now)

    @resolver
    def secret(self) -> str | None:
        """`SALT:TEXT`, public once the match is over. SALT is 32 random hex digits. TEXT is what
        the seat hid, in a game where that is fixed for the whole match."""
        return self.match.revealed_secret(self.index)

    @resolver
    def rating(self) -> int | None:
        """Its player's present rating in this game. Null if they have none."""
        return self.batch.load(ratings_at).get((self.row.player_id, self.match.game))

    @resolver
    def rating_change(self) -> RatingChange | None:
        """Null unless a rated match has finished."""
        before, after = self.row.rating_before, self.row.rating_after
        return None if before is None or after is None else RatingChange(before=before, after=after)


@in_rest("ready moves")
@output
class Review:
    """A look back at each move of a match that is over."""

    ready: bool = field("False until a worker has written it. Ask again in a second.")
    moves: list[MoveReview] = field("Notes on its moves. Empty in a game that has no review.")

    @classmethod
    def of(cls, review: models.Review, game: str) -> Self:
        moves = [show_review(game, entry) for entry in review.entries or ()]
        return cls(ready=review.entries is not None, moves=moves)


def _watchers(matches: Sequence[models.Match]) -> dict[UUID, set[UUID]]:
    return presence.who_is_in({match.pk: [each.pk for each in match.people] for match in matches})
