"""How many rounds and games a plan takes for a field, and how long. Playoffs are not counted."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from tournaments.pure.formats.round_robin import group_of
from tournaments.pure.formats.swiss import table_sizes
from tournaments.pure.plans import KNOCKOUT, SWISS, Plan

#: To find the tables, set the game up and hand the results in.
CHANGEOVER_MINUTES = 3


@dataclass(frozen=True)
class Estimate:
    games_by_round: Sequence[int] = ()
    #: That one entrant plays.
    fewest_games: int = 0
    most_games: int = 0

    @property
    def rounds(self) -> int:
        return len(self.games_by_round)

    @property
    def games(self) -> int:
        return sum(self.games_by_round)

    @property
    def tables(self) -> int:
        """In its largest round."""
        return max(self.games_by_round)

    def minutes(self, game_minutes: int, sets: int | None) -> int:
        """With too few game sets, a round is played in several sittings."""
        sittings = sum(ceil(games / (sets or games)) for games in self.games_by_round)
        return sittings * (game_minutes + CHANGEOVER_MINUTES)


def estimate(plan: Plan, entrants: int) -> Estimate:
    if plan.format == KNOCKOUT:
        return _knockout(entrants, plan.cycles)
    table = _swiss(plan, entrants) if plan.format == SWISS else _round_robin(plan, entrants)
    if not plan.finalists:
        return table
    finalists = plan.finalists * (plan.groups or 1)
    finals = _knockout(finalists, plan.cycles)
    return Estimate(
        [*table.games_by_round, *finals.games_by_round],
        table.fewest_games + (finals.fewest_games if finalists == entrants else 0),
        table.most_games + finals.most_games,
    )


def _round_robin(plan: Plan, entrants: int) -> Estimate:
    sizes = Counter(group_of(seed, plan.groups or 1) for seed in range(1, entrants + 1)).values()
    rounds = {size: size - 1 + size % 2 for size in sizes}
    cycle = [
        sum(size // 2 for size in sizes if index < rounds[size])
        for index in range(max(rounds.values()))
    ]
    cycles = plan.cycles
    return Estimate(cycle * cycles, (min(sizes) - 1) * cycles, (max(sizes) - 1) * cycles)


def _swiss(plan: Plan, entrants: int) -> Estimate:
    rounds, sizes = plan.rounds_for(entrants), table_sizes(entrants, plan)
    rests = rounds * (entrants - sum(sizes))
    return Estimate(
        [len(sizes)] * rounds, rounds - ceil(rests / entrants), rounds - rests // entrants
    )


def _knockout(entrants: int, cycles: int) -> Estimate:
    depth = (entrants - 1).bit_length()
    ties = [1 << later for later in reversed(range(depth))]
    ties[0] = entrants - ties[0]  # the others have byes
    if entrants >= 4:
        ties[-1] += 1  # for third place
    fewest_ties = 2 if entrants == 4 else 1
    by_round = [count for count in ties for _game in range(cycles)]
    return Estimate(by_round, fewest_ties * cycles, depth * cycles)
