"""A knock-out after a table: who goes on, how they are seeded, and the places of all."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from tournaments.pure.bracket import Bracket, positions
from tournaments.pure.standings import Gap, Place, Ranking, Side
from tournaments.pure.state import State

#: What it costs that two of one group can meet: surely in their first game, or maybe in one's.
_SURE_REPEAT, _POSSIBLE_REPEAT = 10**12, 10**8


def with_finals(table: Ranking, state: State) -> Ranking:
    if not state.plan.finalists or not state.regular_games_are_over:
        return table
    sure = _sure_finalists(table, state)
    table = replace(table, finalists=sure if table.is_final else None)
    if state.line_up is None:
        return replace(table, is_final=False)
    line_up = _with_substitutes(state, sure, Gap.BYE if table.is_final else Gap.UNDECIDED)
    bracket = Bracket(line_up, state, table.tally)
    places = [replace(p, table_rank=p.table_rank or p.rank) for p in table.places]
    return replace(
        table,
        places=bracket.rank(places),
        valid_playoffs=[*table.valid_playoffs, *bracket.valid],
        due_playoffs=[*table.due_playoffs, *bracket.due],
        is_final=table.is_final and bracket.is_over,
        bracket=bracket.ties,
    )


def seed_finals(finalists: Sequence[Place], state: State) -> list[int]:
    """Winners of groups are the top seeds. The others are placed to meet their own group late."""
    by_group = _by_group(finalists, state)
    if len(by_group) < 2:
        return [place.seed for place in finalists]
    tier = {p.seed: index for group in by_group.values() for index, p in enumerate(group)}
    line_up = sorted((place.seed for place in finalists), key=tier.__getitem__)
    rivals = {
        place.seed: [other.seed for other in group if other is not place]
        for group in by_group.values()
        for place in group
    }
    order = positions(len(line_up))
    spot = {line_up[n - 1]: index for index, n in enumerate(order) if n <= len(line_up)}
    has_bye = [order[index ^ 1] > len(line_up) for index in range(len(order))]

    def cost(seed: int) -> int:
        return sum(_cost(spot[seed], spot[rival], has_bye) for rival in rivals[seed])

    swaps = [(a, b) for a, b in combinations(line_up, 2) if tier[a] == tier[b] > 0]
    has_improved = True
    while has_improved:
        has_improved = False
        for a, b in swaps:
            before = cost(a) + cost(b)
            spot[a], spot[b] = spot[b], spot[a]
            if cost(a) + cost(b) < before:
                has_improved = True
            else:
                spot[a], spot[b] = spot[b], spot[a]
    return sorted(line_up, key=lambda seed: order[spot[seed]])


def _cost(one: int, other: int, has_bye: Sequence[bool]) -> int:
    round = (one ^ other).bit_length()
    byes = has_bye[one] + has_bye[other]
    if round == 1 or (round == 2 and byes == 2):
        return _SURE_REPEAT
    return _POSSIBLE_REPEAT if round == 2 and byes else len(has_bye) >> round


def _sure_finalists(table: Ranking, state: State) -> list[Place]:
    """A leaver's place goes to the next."""
    able = [place for place in table.places if not state.by_seed[place.seed].has_left]
    best = (group[: state.plan.finalists] for group in _by_group(able, state).values())
    sure = {place.seed for group in best for place in group if not place.is_in_playoff}
    return [place for place in able if place.seed in sure]


def _with_substitutes(state: State, finalists: Sequence[Place], gap: Gap) -> list[Side]:
    """After a correction, a newcomer takes the spot of whoever they displace. Nobody else moves."""
    drawn, still_in = state.line_up or (), {place.seed for place in finalists}
    waiting = _by_group([place for place in finalists if place.seed not in drawn], state)

    def side(seed: int) -> Side:
        if seed in still_in:
            return seed
        substitutes = waiting[state.by_seed[seed].group]
        return substitutes.pop(0).seed if substitutes else gap

    return [side(seed) for seed in drawn]


def _by_group(places: Sequence[Place], state: State) -> dict[int | None, list[Place]]:
    groups = defaultdict(list)
    for place in places:
        groups[state.by_seed[place.seed].group].append(place)
    return groups
