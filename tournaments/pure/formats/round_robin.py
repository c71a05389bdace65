"""Everyone plays everyone, in one table or within groups."""

from collections import defaultdict
from dataclasses import replace
from itertools import groupby

from tournaments.pure.finals import with_finals
from tournaments.pure.ranking import TieRules, rank_table
from tournaments.pure.schedule import ScheduledRound, side_by_side
from tournaments.pure.standings import Entry, Place, Ranking
from tournaments.pure.state import Attendance, State
from tournaments.pure.tally import Tally


def group_of(seed: int, groups: int) -> int:
    """Snake-wise: 1, 2, 3, 3, 2, 1, 1, …"""
    lap, index = divmod(seed - 1, groups)
    return groups - index if lap % 2 else index + 1


def next_rounds(state: State) -> list[ScheduledRound[int]]:
    fields = ([entry.seed for entry in group] for group in _groups(state))
    return [] if state.rests else side_by_side(fields, state.plan.cycles)


def rank(state: State) -> Ranking:
    plan, tally = state.plan, Tally(state.scores)
    places = plan.playoff_places or (0 if plan.finalists else len(state.entries))
    rules = TieRules(playoff_places=places, finalists=plan.finalists or 0)
    groups = _groups(state)
    tables = [
        rank_table(group, tally, rules if state.regular_games_are_over else None, state.playoffs)
        for group in groups
    ]
    return with_finals(tables[0] if len(tables) == 1 else _as_one(tables, tally), state)


def withdrawal(attendance: Attendance) -> str:
    if attendance.is_complete:
        return "AFTER_LAST_GAME"
    return "AFTER_HALF" if 2 * attendance.played >= attendance.total else "BEFORE_HALF"


def _groups(state: State) -> list[list[Entry]]:
    groups = defaultdict(list)
    for entry in state.entries:
        groups[entry.group].append(entry)
    return list(groups.values())


def _as_one(tables: list[Ranking], tally: Tally) -> Ranking:
    """Those with the same place in their groups share a rank, and are listed by points a game."""
    games = {p.seed: max(1, len(table.places) - 1) for table in tables for p in table.places}
    everyone = [replace(p, table_rank=p.rank) for table in tables for p in table.places]
    everyone.sort(key=lambda p: (not p.rank, p.rank or 0, -tally.points[p.seed] / games[p.seed]))
    places: list[Place] = []
    for table_rank, same in groupby(everyone, lambda place: place.rank):
        rank = len(places) + 1 if table_rank else None
        places += [replace(place, rank=rank) for place in same]
    return Ranking(
        tally,
        places,
        [playoff for table in tables for playoff in table.valid_playoffs],
        [tie for table in tables for tie in table.due_playoffs],
        is_final=all(table.is_final for table in tables),
    )
