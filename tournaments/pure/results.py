"""How a game of a tournament can end. Seats are numbered from 0, in the order of play."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

from stolik import AnyGame, Game


class Forfeit(StrEnum):
    """Who forfeits at a table of two."""

    FIRST = "FIRST"
    SECOND = "SECOND"
    BOTH = "BOTH"

    @property
    def seats(self) -> frozenset[int]:
        return frozenset({"FIRST": [0], "SECOND": [1], "BOTH": [0, 1]}[self])


@dataclass(frozen=True)
class Result:
    #: By seat.
    points: tuple[int, ...]
    #: The seats that forfeit.
    absent: frozenset[int] = frozenset()

    @classmethod
    def forfeited(cls, game: type[AnyGame], seats: int, absent: Collection[int]) -> Self:
        points = (0 if seat in absent else game.max_points for seat in range(seats))
        return cls(tuple(points), frozenset(absent))

    @property
    def is_walkover(self) -> bool:
        """Too few came for a game to be played."""
        return len(self.points) - len(self.absent) < 2

    @property
    def forfeit(self) -> Forfeit | None:
        """None at a larger table, where only `absent` can say who."""
        at_two = Forfeit if len(self.points) == 2 else ()
        return next((forfeit for forfeit in at_two if forfeit.seats == self.absent), None)

    def dump(self) -> dict[str, Any]:
        at_more = {"absent": sorted(self.absent)} if len(self.points) > 2 else {}
        return {"points": list(self.points), "forfeit": self.forfeit, **at_more}

    @classmethod
    def load(cls, data: dict[str, Any]) -> Self:
        absent = Forfeit(data["forfeit"]).seats if data["forfeit"] else data.get("absent", ())
        return cls(tuple(data["points"]), frozenset(absent))


def drawn_points(game: type[AnyGame]) -> tuple[int, int]:
    return game.max_points // 2, game.max_points // 2


def possible_points(game: type[AnyGame]) -> set[tuple[int, int]]:
    """Every way in which a game of two that is played out can be scored."""
    scores = {game.max_points, game.max_points // 2, *game.losing_points}
    return {(a, b) for a in scores for b in scores if is_possible(game, (a, b))}


def has_teams(game: type[AnyGame]) -> bool:
    return game.teams is not Game.teams


def is_possible(game: type[AnyGame], points: Sequence[int]) -> bool:
    """One seat or team wins, or two or more draw. The others have lost."""

    def share(top: int, fewest: int, most: int) -> bool:
        ordered = sorted(points, key=lambda each: each != top)
        return any(
            set(ordered[:count]) == {top} and game.losing_points.issuperset(ordered[count:])
            for count in range(fewest, most + 1)
        )

    winners = len(points) - 1 if has_teams(game) else 1
    is_draw = game.allows_draws and share(game.max_points // 2, 2, len(points))
    return is_draw or share(game.max_points, 1, winners)
