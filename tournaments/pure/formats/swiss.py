"""A set number of rounds, each pairing those who stand near each other and have not met."""

from collections import Counter
from math import ceil

from tournaments.pure.finals import with_finals
from tournaments.pure.history import histories
from tournaments.pure.matching import pair_up
from tournaments.pure.plans import Plan
from tournaments.pure.ranking import TieRules, rank_table
from tournaments.pure.schedule import ScheduledRound
from tournaments.pure.standings import Ranking
from tournaments.pure.state import Attendance, State
from tournaments.pure.tables import fill_tables
from tournaments.pure.tally import Tally


def next_rounds(state: State) -> list[ScheduledRound[int]]:
    plan, number = state.plan, len(state.rests) + 1
    still_in = [entry for entry in state.entries if not entry.has_left]
    if number > plan.rounds_for(len(state.entries)) or len(still_in) < plan.fewest_entrants:
        return []
    points = _tally(state).points
    field = [entry.seed for entry in still_in if number not in entry.excused_rounds]
    field.sort(key=lambda seed: -points[seed])
    sizes = table_sizes(len(field), plan)
    rests = Counter(seed for round in state.rests for seed in round)
    resting = sorted(field, key=lambda seed: (rests[seed], points[seed], -seed))[
        : len(field) - sum(sizes)
    ]
    field = [seed for seed in field if seed not in resting]
    if number == 1:
        tables = _opening(field, len(sizes))
    else:
        players = histories(field, points, state.scores)
        tables = pair_up(players) if plan.table_size == 2 else fill_tables(players, sizes)
    return [ScheduledRound(1, tables, resting)]


def rank(state: State) -> Ranking:
    plan = state.plan
    rules = TieRules(
        playoff_places=plan.playoff_places or 1,
        finalists=plan.finalists or 0,
        uses_buchholz=True,
        can_play_off=2 in plan.seat_counts,
    )
    at_the_end = rules if state.regular_games_are_over else None
    return with_finals(rank_table(state.entries, _tally(state), at_the_end, state.playoffs), state)


def withdrawal(attendance: Attendance) -> str:
    return "AFTER_LAST_GAME" if attendance.is_complete else "BEFORE_LAST_GAME"


def table_sizes(entrants: int, plan: Plan) -> list[int]:
    """As few tables as fit, the larger first. Some rest only if the game cannot seat them all."""
    for seated in range(entrants, 1, -1):
        tables = ceil(seated / plan.table_size)
        size, larger = divmod(seated, tables)
        sizes = [size + 1] * larger + [size] * (tables - larger)
        if all(size > 1 and size in plan.seat_counts for size in set(sizes)):
            return sizes
    return []


def _opening(field: list[int], tables: int) -> list[tuple[int, ...]]:
    """The top half meets the bottom half, and the first move goes round from table to table."""
    dealt = [field[table::tables] for table in range(tables)]
    return [(*seeds[n % len(seeds) :], *seeds[: n % len(seeds)]) for n, seeds in enumerate(dealt)]


def _tally(state: State) -> Tally:
    rests = (seed for round in state.rests for seed in round)
    return Tally(state.scores, max_points=state.plan.max_points, rests=rests)
