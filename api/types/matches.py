"""A match, as one viewer may see it."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Annotated, Any, Self
from uuid import UUID

from django.db.models import Prefetch, prefetch_related_objects
from django.utils import timezone
from django.utils.functional import cached_property
from strawberry import ID, Info, Private

from api import budget
from api.types.batch import Batch
from api.types.describe import argument, enum, field, in_rest, resolver
from api.types.games import EndReason, Game
from api.types.house_rules import HouseRules, show_rules
from api.types.moves import Move
from api.types.node import Node
from api.types.rows import loading, row_output
from api.types.seats import Outcome, Review, Seat
from api.types.terms import Clock
from api.types.views import MatchView, show_view
from games import models, reading, set_aside
from games.models import MatchStatus
from games.models.match import SEATS_WITH_PLAYERS
from games.services import hints, reviews
from games.services.endings import can_abort
from players.models import Player
from stolik import View
from tournaments.reading import tournament_ids

enum(
    MatchStatus,
    "Where a match stands.",
    OPEN="Waiting for players.",
    ACTIVE="In play.",
    FINISHED="Over, with a result.",
    ABORTED="Over, with no result.",
)


def _seating(_info: object = None) -> "Prefetch[Any]":
    """A new one each time, as the optimizer changes those that it merges."""
    return Prefetch("seats", SEATS_WITH_PLAYERS.all(), to_attr="seating")


_with_seats = loading(prefetch_related=_seating)


@in_rest(
    "id game status version mySeat toMove moveCount deadline serverTime isPrivate isRated",
    "drawOffers rematchOffers createdAt startedAt endedAt expiresAt inviteCode seats",
    "firstSeat rules clock view legalMoves outcome canAbort rematchOffersExpireAt rematchId",
    "tournamentId abortedBy drawDeclinedBy drawOfferedBy rematchDeclinedBy rematchOfferedBy",
    "seedCommitment seed isSeeded givenSeed offersHints hasHints lastMove",
)
@row_output(models.Match)
class Match(Node):
    """One game between two to eight seats."""

    id: ID = field("Not guessable.")
    game: Game = field("Which game is played.")
    status: MatchStatus = field("Where it stands.")
    version: int = field("Grows with every change.")
    to_move: list[int] = field("Seats that may move now. Several move at the same time.")
    move_count: int = field("How many moves have been played.")
    deadline: datetime | None = field("The earliest of the seats' deadlines.")
    server_time: datetime = field("Lets a client with a wrong clock count down correctly.")
    is_private: bool = field("Only its players can see it.")
    is_rated: bool = field("It counts for ratings, if every seat makes a move.")
    draw_offers: list[int] = field("Seats that offer a draw.")
    rematch_offers: list[int] = field("Seats that have asked for a rematch.")
    created_at: datetime = field("When it was created.")
    started_at: datetime | None = field("When its last seat was taken.")
    ended_at: datetime | None = field("When it finished or was aborted.")
    expires_at: datetime | None = field("While it is open: when it is aborted if nobody joins.")
    row: Private[models.Match]
    viewer: Private[Player | None]
    batch: Private[Batch[models.Match]]

    @classmethod
    def of(cls, match: models.Match, viewer: Player | None) -> Self:
        """The caller has checked that the viewer may see the match."""
        return cls.many([match], viewer)[0]

    @classmethod
    def many(cls, matches: Sequence[models.Match], viewer: Player | None) -> list[Self]:
        """Matches that load their moves together."""
        batch, now = Batch(matches), timezone.now()
        return [
            cls(
                id=ID(str(match.pk)),
                game=Game(match.game),
                status=MatchStatus(match.status),
                version=match.version,
                to_move=match.to_move,
                move_count=match.move_count,
                deadline=match.deadline,
                server_time=now,
                is_private=match.is_private,
                is_rated=match.is_rated,
                draw_offers=match.draw_offers,
                rematch_offers=match.standing_rematch_offers(now),
                created_at=match.created_at,
                started_at=match.started_at,
                ended_at=match.ended_at,
                expires_at=match.expires_at,
                row=match,
                viewer=viewer,
                batch=batch,
            )
            for match in matches
        ]

    @classmethod
    def listed(
        cls, matches: Sequence[models.Match], viewer: Player | None
    ) -> dict[models.Match, Self]:
        """Those that can be loaded, by row. The rest are set aside."""
        return {match.row: match for match in cls.many(set_aside.readable(matches), viewer)}

    @property
    def _seat(self) -> int | None:
        return self.row.seat_of(self.viewer)

    @property
    def _declined(self) -> dict[str, Any]:
        return self.row.declined_offer or {}

    @cached_property
    def _view(self) -> View | None:
        return self.row.view(self._seat)

    def show(self, moves: Iterable[models.Move]) -> list[Move]:
        """Moves of this match, as its viewer may read them."""
        match, seat = self.row, self._seat
        return [
            Move(
                number=move.number,
                seat=move.seat,
                notation=match.shown(move, seat),
                played_at=move.played_at,
                row=move,
                match=match,
                view=lambda: self._view,
            )
            for move in moves
        ]

    @_with_seats
    def my_seat(self) -> int | None:
        """The viewer's seat. Null for a spectator."""
        return self._seat

    @_with_seats
    def invite_code(self) -> str | None:
        """Shown to seated players only. Case, spaces and dashes do not matter when it is typed."""
        return None if self._seat is None else self.row.invite_code

    @_with_seats
    def seats(self) -> list[Seat]:
        """In order."""
        return [Seat.of(seat, self.row, self.server_time, self.batch) for seat in self.row.seating]

    @resolver
    def first_seat(self) -> int | None:
        """Who moves first. Null until the match starts."""
        return self.row.first_seat if self.started_at else None

    @resolver
    def rules(self) -> HouseRules:
        """The house rules."""
        return show_rules(self.game, self.row.terms.rules)

    @resolver
    def clock(self) -> Clock:
        """How much time each seat has."""
        return Clock.of(self.row.terms.clock)

    @_with_seats
    def view(self) -> MatchView | None:
        """What this viewer may know. Null until the match starts, and whole once it is over."""
        return show_view(self.game, self._view) if self._view else None

    @_with_seats
    def legal_moves(self) -> list[str]:
        """The viewer's legal moves, in notation. A game may accept more than it can list."""
        position = self.row.position
        return [str(move) for move in position.moves_for(self._seat)] if position else []

    @resolver
    def moves(
        self, after_move: Annotated[int, argument("Leave out moves up to this number.")] = 0
    ) -> list[Move]:
        """The moves, oldest first."""
        return self.show(self.batch.load(_moves, after=max(0, after_move))[self.row.pk])

    @_with_seats
    def last_move(self) -> Move | None:
        """The latest move, as `moves` would show it. Null until one is played."""
        if not self.move_count:
            return None
        last = self.row.move_just_played or self.batch.load(reading.last_moves)[self.row.pk]
        return self.show([last])[0]

    @resolver
    def outcome(self) -> Outcome | None:
        """Null until the match is over."""
        reason = self.row.end_reason
        return Outcome(reason=EndReason(reason), winner=self.row.winner) if reason else None

    @resolver
    def seed_commitment(self) -> str | None:
        """Hex SHA-256 of `seed`, public from the start. Null in a game that needs no seed."""
        return self.row.seed_commitment

    @resolver
    def seed(self) -> str | None:
        """What all dice and draws followed from. Public once the match is over."""
        return self.row.revealed_seed

    @resolver
    def is_seeded(self) -> bool:
        """Its creator gave a `seed`, and so may know the deal. It is unrated and counts in no
        statistics."""
        return self.row.is_seeded

    @resolver
    def given_seed(self) -> int | None:
        """The `seed` that its creator gave. Null until the match is over."""
        return self.row.revealed_given_seed

    @_with_seats
    def offers_hints(self) -> bool:
        """The viewer plays it against only bots, and may `askForHint` on their turn."""
        return hints.offers_hints(self.row, self.viewer)

    @resolver
    def has_hints(self) -> bool:
        """A hint has been given in it, so it counts in no statistics."""
        return self.row.has_hints

    @resolver
    def aborted_by(self) -> int | None:
        """The seat that aborted it. Null if none did, as when time or staff ended it."""
        return self.row.aborted_by

    @resolver
    def draw_declined_by(self) -> int | None:
        """The seat that turned down the last offer of a draw, by word or by moving, or took back
        its own. Null again with the next move or offer."""
        return None if self.row.is_over else self._declined.get("by")

    @resolver
    def draw_offered_by(self) -> list[int]:
        """The seats whose offers `drawDeclinedBy` ended."""
        return [] if self.row.is_over else self._declined.get("offers", [])

    @resolver
    def rematch_declined_by(self) -> int | None:
        """The seat that turned down the last offer of a rematch, or took back its own. Null again
        with the next offer."""
        return self._declined.get("by") if self.row.is_over else None

    @resolver
    def rematch_offered_by(self) -> list[int]:
        """The seats whose offers `rematchDeclinedBy` ended."""
        return self._declined.get("offers", []) if self.row.is_over else []

    @_with_seats
    def can_abort(self) -> bool:
        """Whether the viewer's `abortMatch` would be accepted."""
        return (seat := self._seat) is not None and can_abort(self.row, seat)

    @resolver
    def rematch_offers_expire_at(self) -> datetime | None:
        """When `rematchOffers` lapse, which no stream announces. Null if none is waiting."""
        return self.row.rematch_offers_expire_at if self.rematch_offers else None

    @resolver
    def rematch_id(self) -> ID | None:
        """The match that followed, once every player has asked for it."""
        return ID(str(self.row.rematch_id)) if self.row.rematch_id else None

    @resolver
    def tournament_id(self) -> ID | None:
        """The tournament that this match is a game of."""
        if not self.row.in_tournament:
            return None
        found = self.batch.load(tournament_ids).get(self.row.pk)
        return ID(str(found)) if found else None

    @resolver
    def review(self, info: Info) -> Review | None:
        """How well each move was played. While the match runs it is refused as WRONG_STATE."""
        stored = self.batch.load(reviews.stored_reviews).get(self.row.pk)
        address = info.context.caller.address
        return Review.of(
            stored or reviews.ask_for_review(match=self.row, address=address), self.game
        )


def _moves(matches: Sequence[models.Match], *, after: int) -> dict[UUID, list[models.Move]]:
    budget.spend(sum(max(0, match.move_count - after) for match in matches))
    prefetch_related_objects(matches, _seating())  # how a move reads depends on the viewer's seat
    return reading.moves_of(matches, after=after)
