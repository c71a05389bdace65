"""What a Swiss draw remembers of each entrant. A forfeited game counts like any other."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tournaments.pure.tally import Score


@dataclass(frozen=True)
class History:
    seed: int
    points: int
    #: How often they have met each other entrant.
    met: Counter[int] = field(default_factory=Counter)
    #: The seat that they had in each game. 0 moves first.
    seats: list[int] = field(default_factory=list)


def histories(
    seeds: Sequence[int], points: Mapping[int, int], scores: Sequence[Score]
) -> list[History]:
    found = {seed: History(seed, points[seed]) for seed in seeds}
    for score in scores:
        for seat, seed in enumerate(score.seeds):
            if history := found.get(seed):
                history.seats.append(seat)
                history.met.update(other for other in score.seeds if other != seed)
    return list(found.values())
