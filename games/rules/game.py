"""The few questions that every game answers, and the turn-taking that they share."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random
from typing import Any, ClassVar, Generic, Self, TypeVar

import msgspec

from games.rules.errors import IllegalMove, InvalidSetup, Rule
from games.rules.phrases import Phrase as _

STATE_FORMAT = 1

T = TypeVar("T")


class EndReason(StrEnum):
    FLEET_SUNK = "FLEET_SUNK"
    CODE_MADE = "CODE_MADE"
    FALSE_CLAIM = "FALSE_CLAIM"
    RESIGNATION = "RESIGNATION"
    TIMEOUT = "TIMEOUT"
    MOVE_LIMIT = "MOVE_LIMIT"
    AGREEMENT = "AGREEMENT"
    FORFEIT = "FORFEIT"
    ABORTED = "ABORTED"


@dataclass(frozen=True, slots=True)
class Outcome:
    reason: EndReason
    winner: int | None = None


@dataclass(frozen=True, slots=True)
class Exit:
    """A seat went out when `after_move` moves had been played."""

    seat: int
    reason: EndReason
    after_move: int


class HouseRules:
    """What the players agreed before the game. Built with no arguments, it is the standard game."""

    def dump(self) -> dict[str, Any]:
        """As JSON data."""
        return dict(vars(self))

    @classmethod
    def load(cls, data: Mapping[str, Any]) -> Self:
        """From JSON data, with defaults for what is left out."""
        # A misspelt name would otherwise leave the standard rule in force without a word.
        for name in data.keys() - vars(cls()).keys():
            raise InvalidSetup(_("This game has no house rule %(name)s."), name=repr(name))
        # msgspec leaves defaults on the class, where `dump` would miss them.
        return cls(**{**vars(cls()), **vars(convert(data, cls))})


def convert(data: object, kind: type[T]) -> T:
    """Check JSON data for a house rule against its type."""
    try:
        return msgspec.convert(data, kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        if isinstance(error.__cause__, InvalidSetup):
            raise error.__cause__ from None
        raise InvalidSetup(_("A house rule is wrong: %(cause)s."), cause=error) from error


class Move(ABC):
    """`str()` of a move is its canonical notation."""

    #: Seats make such moves in any order, so nobody can know which number one will get.
    simultaneous: ClassVar[bool] = False

    @abstractmethod
    def __str__(self) -> str: ...

    def settled(self, rules: Any, rng: Random) -> Self:
        """The move with whatever it leaves to chance decided."""
        return self


class View(ABC):
    """All that one seat, or a spectator, may know."""

    seat: int | None

    @abstractmethod
    def legal_moves(self) -> Sequence[Move]:
        """What the viewer may play now."""

    @abstractmethod
    def drawing(self) -> list[list[str]]:
        """The boards, each as rows of one character for a cell."""

    def notation(self, seat: int, notation: str) -> str:
        """A move that `seat` played, as the viewer may read it."""
        return notation

    def answer(self, seat: int, notation: str) -> str | None:
        """What the referee said to a move that `seat` played, if the game has answers."""
        return None


R = TypeVar("R", bound=HouseRules)
M = TypeVar("M", bound=Move)
V = TypeVar("V", bound=View)


@dataclass(frozen=True, kw_only=True)
class Game(ABC, Generic[R, M, V]):
    """A game at one moment, secrets included. Nothing changes it: a move returns a new one."""

    name: ClassVar[str]
    title: ClassVar[str]
    house_rules: ClassVar[type[HouseRules]]
    seat_counts: ClassVar[range]
    allows_draws: ClassVar[bool]
    #: What a win scores.
    max_points: ClassVar[int]
    #: What the loser of a two-seat game that was played out can have scored.
    losing_points: ClassVar[frozenset[int]]
    #: What a loser can have scored for, each with its name and its points.
    prizes: ClassVar[tuple[tuple[str, int], ...]] = ()
    #: How many times a round robin should pair two entrants, for the first move to even out.
    default_cycles: ClassVar[int]

    rules: R
    first_seat: int
    turn: int
    #: How many moves each seat has made.
    moves_made: tuple[int, ...]
    exits: tuple[Exit, ...] = ()
    outcome: Outcome | None = None

    # What each game answers

    @classmethod
    @abstractmethod
    def deal(cls, rules: R, *, seats: int, first_seat: int, rng: Random) -> Self:
        """A new game."""

    @classmethod
    @abstractmethod
    def redeal(cls, rules: R, *, first_seat: int, secrets: Sequence[str | None]) -> Self:
        """The start of the game in which each seat came to hold these secrets."""

    @classmethod
    @abstractmethod
    def parse(cls, text: str) -> M:
        """Read a move in notation."""

    @abstractmethod
    def view(self, seat: int | None) -> V:
        """What a seat, or with None a spectator, may know."""

    @abstractmethod
    def secret(self, seat: int) -> str | None:
        """What a seat hides, as text, once it is fixed."""

    @abstractmethod
    def _after(self, seat: int, move: M) -> Self:
        """Check and make a move that is in turn and already counted."""

    @abstractmethod
    def _score(self, seat: int, outcome: Outcome) -> int:
        """The points of a seat that did not win."""

    @abstractmethod
    def _dump_table(self) -> dict[str, Any]:
        """The game's own fields, as JSON data."""

    @classmethod
    @abstractmethod
    def _load_table(cls, data: Mapping[str, Any]) -> dict[str, Any]:
        """The game's own fields, from JSON data."""

    # What all games share

    @property
    def seats(self) -> range:
        return range(len(self.moves_made))

    @property
    def move_count(self) -> int:
        return sum(self.moves_made)

    @property
    def still_in(self) -> tuple[int, ...]:
        out = {exit.seat for exit in self.exits}
        return tuple(seat for seat in self.seats if seat not in out)

    @property
    def to_move(self) -> tuple[int, ...]:
        return () if self.outcome else (self.turn,)

    @property
    def points(self) -> tuple[int, ...] | None:
        """Each seat's points. None while they could give a secret away, and after an abort."""
        outcome = self.outcome
        if outcome is None or outcome.reason is EndReason.ABORTED:
            return None
        return tuple(
            self.max_points if seat == outcome.winner else self._score(seat, outcome)
            for seat in self.seats
        )

    @classmethod
    def check_seats(cls, seats: int) -> None:
        if seats not in cls.seat_counts:
            raise InvalidSetup(
                _("%(game)s cannot have %(seats)s seats. Choose from: %(allowed)s."),
                game=cls.title,
                seats=seats,
                allowed=tuple(cls.seat_counts),
            )

    @classmethod
    def check_first_seat(cls, seats: int, first_seat: int) -> None:
        if not 0 <= first_seat < seats:
            raise InvalidSetup(_("The first seat must be from 0 to %(last)s."), last=seats - 1)

    def play(self, seat: int, move: M | str) -> Self:
        """The game after a move, or `IllegalMove`."""
        parsed = self.parse(move) if isinstance(move, str) else move
        self._check_running()
        if seat not in self.to_move:
            raise IllegalMove(Rule.NOT_YOUR_TURN)
        made = tuple(count + (index == seat) for index, count in enumerate(self.moves_made))
        return replace(self, moves_made=made)._after(seat, parsed)

    def drop_out(self, seats: Collection[int], reason: EndReason) -> Self:
        """Put seats out at one moment. The last one left wins."""
        self._check_running()
        leaving = [Exit(seat, reason, self.move_count) for seat in self.still_in if seat in seats]
        return self._without(leaving)

    def stop(self, reason: EndReason) -> Self:
        """End the game with no winner: by agreement, or as aborted."""
        self._check_running()
        if reason is EndReason.AGREEMENT and not self.allows_draws:
            raise ValueError(f"{self.title} has no draws.")
        return replace(self, outcome=Outcome(reason))

    def replay(self, moves: Iterable[tuple[int, str]], exits: Sequence[Exit] = ()) -> Self:
        """Play `(seat, notation)` pairs, and put seats out between them as `exits` says."""
        game = self._after_exits(exits)
        for seat, notation in moves:
            game = game.play(seat, notation)._after_exits(exits)
        return game

    def dump(self) -> dict[str, Any]:
        """The game as JSON data, without its house rules."""
        return {
            "format": STATE_FORMAT,
            "first_seat": self.first_seat,
            "turn": self.turn,
            "moves_made": list(self.moves_made),
            "exits": [[exit.seat, exit.reason.value, exit.after_move] for exit in self.exits],
            "outcome": self.outcome and [self.outcome.reason.value, self.outcome.winner],
            **self._dump_table(),
        }

    @classmethod
    def load(cls, rules: R, data: Mapping[str, Any]) -> Self:
        if data["format"] != STATE_FORMAT:
            raise ValueError(f"State format {data['format']} needs a newer version of Stolik.")
        outcome = data["outcome"]
        return cls(
            rules=rules,
            first_seat=data["first_seat"],
            turn=data["turn"],
            moves_made=tuple(data["moves_made"]),
            exits=tuple(Exit(seat, EndReason(why), after) for seat, why, after in data["exits"]),
            outcome=outcome and Outcome(EndReason(outcome[0]), outcome[1]),
            **cls._load_table(data),
        )

    @classmethod
    def _start(cls, rules: R, seats: int, first_seat: int, **table: Any) -> Self:
        cls.check_seats(seats)
        cls.check_first_seat(seats, first_seat)
        return cls(
            rules=rules, first_seat=first_seat, turn=first_seat, moves_made=(0,) * seats, **table
        )

    def _check_running(self) -> None:
        if self.outcome:
            raise IllegalMove(Rule.GAME_OVER)

    def _next_turn(self) -> Self:
        left = self.still_in
        return replace(self, turn=next((seat for seat in left if seat > self.turn), left[0]))

    def _without(self, leaving: Sequence[Exit]) -> Self:
        # One at a time, as `exits` do not say who left together and a replay must end the same.
        game = self
        for exit in leaving:
            game = replace(game, exits=(*game.exits, exit))
            if exit.seat == game.turn and game.still_in:
                game = game._next_turn()
        left = game.still_in
        if leaving and len(left) < 2:
            return replace(game, outcome=Outcome(leaving[-1].reason, left[0] if left else None))
        return game

    def _after_exits(self, exits: Sequence[Exit]) -> Self:
        # A false claim is part of a move, so playing the move has already put that seat out.
        due = [
            exit
            for exit in exits
            if exit.after_move == self.move_count
            and exit.reason is not EndReason.FALSE_CLAIM
            and exit.seat in self.still_in
        ]
        if due:
            self._check_running()
        return self._without(due)


AnyGame = Game[Any, Any, Any]
