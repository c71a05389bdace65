"""The part of a game that has no pieces: its seats, whose turn it is, and who has won."""

from abc import ABC
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import ClassVar, Self

from stolik.endings import COMMON_ENDINGS, EndReason, Exit, Outcome, Result
from stolik.errors import IllegalMove, InvalidSetup, Rule
from stolik.phrases import Phrase as _


@dataclass(frozen=True, kw_only=True)
class Turns(ABC):
    """The base of `Game`."""

    #: In capitals, digits and underscores. It is stored, so it can never change.
    name: ClassVar[str]
    title: ClassVar[str]
    #: A sentence for whoever is choosing a game.
    summary: ClassVar[str] = ""
    seat_counts: ClassVar[Sequence[int]] = (2,)
    #: A few words for each way in which the game ends or a move puts a seat out, by its name.
    endings: ClassVar[Mapping[str, str]] = {}
    #: Its reasons for `IllegalMove`: an enum whose values are the sentences.
    refusals: ClassVar[type[Enum] | None] = None
    #: What to show people for a word that begins a move or an answer.
    words: ClassVar[Mapping[str, str]] = {}
    #: A game can be drawn, and players can agree to that.
    allows_draws: ClassVar[bool] = True
    #: All win or lose together.
    is_cooperative: ClassVar[bool] = False
    #: It ends as soon as anyone goes out. A game of teams always does.
    needs_every_seat: ClassVar[bool] = False

    #: What a win scores in a tournament. A draw scores half, rounded down.
    max_points: ClassVar[int] = 2
    #: What a loser can have scored.
    losing_points: ClassVar[frozenset[int]] = frozenset({0})
    #: What a loser can have scored for, each with its name and its points.
    prizes: ClassVar[tuple[tuple[str, int], ...]] = ()
    prizes_title: ClassVar[str] = _("Prizes won")
    #: How many times a round robin should pair two entrants, for the first move to even out.
    default_cycles: ClassVar[int] = 2
    #: About how long people take over one game, for planning a tournament.
    typical_minutes: ClassVar[int] = 15

    first_seat: int
    turn: int
    #: How many moves each seat has made.
    moves_made: tuple[int, ...]
    #: How many of the last moves belong to a turn of several seats that is not yet complete.
    joint_moves: int = field(default=0, compare=False)
    exits: tuple[Exit, ...] = ()
    outcome: Outcome | None = None

    # What a game may answer

    def movers(self) -> Sequence[int]:
        """The seats that are awaited. Several move at the same time, in any order."""
        return (self.turn,)

    def teams(self) -> Sequence[Sequence[int]]:
        """The seats that win together, if any do."""
        return [self.seats] if self.is_cooperative else []

    def score(self, seat: int) -> float | None:
        """The game's own count at its end. More is better, and orders those who did not win."""
        return None

    def losers_points(self, seat: int) -> int:
        """One of `losing_points`."""
        return 0

    # What a game calls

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

    def next_turn(self) -> Self:
        """Pass the turn to the next seat that is still in."""
        left = self.still_in
        return replace(self, turn=next((seat for seat in left if seat > self.turn), left[0]))

    def end(self, reason: str, *winners: int, all_lose: bool = False) -> Self:
        """End the game. With no winners it is a draw, or in a cooperative game a loss."""
        all_lose = not winners and (all_lose or self.is_cooperative)
        return replace(self, outcome=Outcome(self.ending(reason), None, winners, all_lose))

    # What the platform calls

    @property
    def to_move(self) -> tuple[int, ...]:
        if self.outcome:
            return ()
        movers = self.movers()
        return tuple(seat for seat in self.still_in if seat in movers) if self.exits else (*movers,)

    @property
    def can_go_on(self) -> bool:
        """Whether enough seats are left."""
        needs_all = self.needs_every_seat or bool(self.teams())
        return not self.exits if needs_all else len(self.still_in) > 1

    @property
    def results(self) -> tuple[Result, ...] | None:
        """Each seat's. None while the game runs, and after an abort."""
        outcome = self.outcome
        if outcome is None or outcome.reason == EndReason.ABORTED:
            return None
        drawn = () if outcome.winners or outcome.all_lose else self.still_in
        return tuple(
            Result.WON
            if seat in outcome.winners
            else Result.DRAWN
            if seat in drawn
            else Result.LOST
            for seat in self.seats
        )

    @property
    def points(self) -> tuple[int, ...] | None:
        """Each seat's points. None while they could give a secret away, and after an abort."""
        if (results := self.results) is None:
            return None
        fixed = {Result.WON: self.max_points, Result.DRAWN: self.max_points // 2}
        return tuple(
            fixed[result] if result in fixed else self.losers_points(seat)
            for seat, result in enumerate(results)
        )

    @classmethod
    def ending(cls, name: str) -> str:
        """The ending of this name as it was declared, which may be as an enum's member."""
        for declared in (*COMMON_ENDINGS, *cls.endings):
            if declared == name:
                return declared
        raise ValueError(f"{name!r} is not among the endings of {cls.name}.")

    @classmethod
    def check_seats(cls, seats: int) -> None:
        if seats not in cls.seat_counts:
            raise InvalidSetup(
                _("%(game)s cannot have %(seats)s seats. Choose from: %(allowed)s."),
                game=_(cls.title),
                seats=seats,
                allowed=tuple(cls.seat_counts),
            )

    @classmethod
    def check_first_seat(cls, seats: int, first_seat: int) -> None:
        if not 0 <= first_seat < seats:
            raise InvalidSetup(_("The first seat must be from 0 to %(last)s."), last=seats - 1)

    def check_running(self) -> None:
        if self.outcome:
            raise IllegalMove(Rule.GAME_OVER)

    def stop(self, reason: str) -> Self:
        """End the game with no winner: by agreement, at a move limit, or as aborted."""
        self.check_running()
        if reason == EndReason.AGREEMENT and not self.can_agree_draw():
            raise ValueError(f"{self.title} has no draws.")
        return self.end(reason)

    @classmethod
    def can_agree_draw(cls) -> bool:
        return cls.allows_draws and not cls.is_cooperative

    def walk_over(self, reason: str) -> Self:
        """End the game for those whose team is whole."""
        left = set(self.still_in)
        teams = self.teams() or [[seat] for seat in left]
        winners = [seat for team in teams if left.issuperset(team) for seat in team]
        return self.end(reason, *winners, all_lose=bool(left))
