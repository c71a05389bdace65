"""The parts of a match: its seats, moves, outcome and review."""

from datetime import datetime
from typing import Self

from strawberry import Private

from api.types.batch import Batch
from api.types.describe import enum, field, in_rest, output, resolver
from api.types.flotylla import Shot
from api.types.games import SHAPES, MoveReview, shot_of
from api.types.players import Player
from games import models
from games.ratings.reading import ratings_at
from games.rules import EndReason, View

enum(
    EndReason,
    "Why a match ended.",
    FLEET_SUNK="The winner sank all five ships.",
    CODE_MADE="The winner's move made their code.",
    FALSE_CLAIM="A false claim left one player in.",
    RESIGNATION="A resignation left one player in.",
    TIMEOUT="A clock ran out, and left one player in.",
    MOVE_LIMIT="A draw, as the move limit was reached.",
    AGREEMENT="A draw that the players agreed.",
    FORFEIT="In a tournament, one player or both never moved, or the organiser ruled a forfeit.",
    ABORTED="The match was called off, with no result.",
)


@in_rest("reason winner")
@output
class Outcome:
    """How a match ended."""

    reason: EndReason = field("Why.")
    winner: int | None = field("The winning seat. Null in a draw, an abort or a double forfeit.")


@in_rest("before after")
@output
class RatingChange:
    """What a rated match did to a player's rating."""

    before: int = field("The rating before the match.")
    after: int = field("The rating after it.")


@in_rest(
    "index points commitment player out outReason deadline remainingSeconds secret rating",
    "ratingChange",
)
@output
class Seat:
    """A place at a match."""

    index: int = field("Counts from 0. Turns go up by index and wrap around.")
    points: int | None = field("Null until the match has finished.")
    commitment: str | None = field(
        "Hex SHA-256 of `secret`, public from the moment the fleet or card is fixed."
    )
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
    def out(self) -> bool:
        """Out of a match that others play on, or lost by claim, resignation or time."""
        return self.match.is_out(self.index)

    @resolver
    def out_reason(self) -> EndReason | None:
        """Why it is out: FALSE_CLAIM, RESIGNATION, TIMEOUT or FORFEIT."""
        return self.match.exit_reason(self.index)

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
        """`SALT:TEXT`, public once the match is over. SALT is 32 random hex digits. TEXT is the
        fleet in canonical notation (`fleet A1-A5 …`) or the card (`.##/##./.#. RED`)."""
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


@in_rest("number seat notation shot playedAt")
@output
class Move:
    """A move that was played."""

    number: int = field("Counts from 1 within the match.")
    seat: int = field("Who played it.")
    notation: str = field("Canonical. Until the match ends, others see a fleet as `fleet`.")
    shot: Shot | None = field("The answer, if the move was a shot.")
    played_at: datetime = field("When it was played.")

    @classmethod
    def of(cls, move: models.Move, view: View) -> Self:
        return cls(
            number=move.number,
            seat=move.seat,
            notation=view.notation(move.seat, move.notation),
            shot=shot_of(view, move.seat, move.notation),
            played_at=move.played_at,
        )


@in_rest("ready moves")
@output
class Review:
    """A look back at each move of a match that is over."""

    ready: bool = field("False until a worker has written it. Ask again in a second.")
    moves: list[MoveReview] = field("One for each shot of Flotylla, or each move of Kod.")

    @classmethod
    def of(cls, review: models.Review, game: str) -> Self:
        moves = [SHAPES[game].review(entry) for entry in review.entries or ()]
        return cls(ready=review.entries is not None, moves=moves)
