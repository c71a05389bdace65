"""How a game between two entrants can end."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

from stolik import AnyGame


class Forfeit(StrEnum):
    """Who forfeits."""

    FIRST = "FIRST"
    SECOND = "SECOND"
    BOTH = "BOTH"


@dataclass(frozen=True)
class Result:
    #: The first mover's, then the other's.
    points: tuple[int, int]
    forfeit: Forfeit | None = None

    @classmethod
    def forfeited(cls, game: type[AnyGame], by: Forfeit) -> Self:
        first = game.max_points if by is Forfeit.SECOND else 0
        second = game.max_points if by is Forfeit.FIRST else 0
        return cls((first, second), by)

    def dump(self) -> dict[str, Any]:
        return {"points": list(self.points), "forfeit": self.forfeit}

    @classmethod
    def load(cls, data: dict[str, Any]) -> Self:
        first, second = data["points"]
        return cls((first, second), Forfeit(data["forfeit"]) if data["forfeit"] else None)


def drawn_points(game: type[AnyGame]) -> tuple[int, int]:
    return game.max_points // 2, game.max_points // 2


def possible_points(game: type[AnyGame]) -> set[tuple[int, int]]:
    """Every way in which a game that is played out can be scored."""
    wins = {(game.max_points, loser) for loser in game.losing_points}
    draws = {drawn_points(game)} if game.allows_draws else set()
    return wins | {(second, first) for first, second in wins} | draws
