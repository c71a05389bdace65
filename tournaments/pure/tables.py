"""Seats a Swiss round at tables of three or four: fewest repeats first, then smallest gaps."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations, islice, permutations

from tournaments.pure.history import History

#: An entrant is tried in the seats of this many below them.
NEIGHBOURS = 32
#: A field up to this size is searched too, and one of 12 needs fewer steps than are allowed.
_LARGEST_SEARCH, _SEARCH_STEPS = 40, 40_000

_Tables = list[list[int]]


def fill_tables(field: Sequence[History], sizes: Sequence[int]) -> list[tuple[int, ...]]:
    """`field` is in the order of the table, and so are the tables that come back."""
    if not field:
        return []
    draw = _Draw(field)
    ends = accumulate(sizes)
    tables = [list(range(end - size, end)) for size, end in zip(sizes, ends, strict=True)]
    while draw.swap_for_the_better(tables):
        pass
    if len(field) <= _LARGEST_SEARCH:
        tables = draw.search(tables)
    return [_seated([field[index] for index in table]) for table in sorted(map(sorted, tables))]


class _Draw:
    """Entrants are known by their indexes in the field."""

    def __init__(self, field: Sequence[History]) -> None:
        self._field = field
        #: One repeat outweighs all the gaps of a round.
        self._repeat = 2 * len(field) * (field[0].points - field[-1].points) ** 2 + 1

    def swap_for_the_better(self, tables: _Tables) -> bool:
        """Go through the field once. False if no exchange of two helped."""
        at = {index: table for table in tables for index in table}
        has_improved = False
        for a in range(len(at)):
            for b in range(a + 1, min(len(at), a + 1 + NEIGHBOURS)):
                one, other = at[a], at[b]
                if one is not other and self._gain(a, b, one) + self._gain(b, a, other) > 0:
                    one[one.index(a)], other[other.index(b)] = b, a
                    at[a], at[b], has_improved = other, one, True
        return has_improved

    def search(self, best: _Tables) -> _Tables:
        """Branch and bound, for what no single exchange can find."""
        everyone = range(len(self._field))
        costs = [[self._cost(a, b) for b in everyone] for a in everyone]

        def cost_of(table: Sequence[int]) -> int:
            return sum(costs[a][b] for a, b in combinations(table, 2))

        least = sum(map(cost_of, best))

        def steps(left: list[int], sizes: list[int], done: _Tables, so_far: int) -> Iterator[None]:
            nonlocal best, least
            if not left:
                best, least = done, so_far
            for size in sorted(set(sizes), reverse=True):
                other_sizes = sizes.copy()
                other_sizes.remove(size)
                for others in combinations(left[1:], size - 1):
                    yield
                    table = [left[0], *others]
                    if (cost := so_far + cost_of(table)) < least:
                        rest = [index for index in left if index not in table]
                        yield from steps(rest, other_sizes, [*done, table], cost)

        for _step in islice(steps(list(everyone), [len(t) for t in best], [], 0), _SEARCH_STEPS):
            pass
        return best

    def _gain(self, leaving: int, coming: int, table: list[int]) -> int:
        staying = (index for index in table if index != leaving)
        return sum(self._cost(index, leaving) - self._cost(index, coming) for index in staying)

    def _cost(self, a: int, b: int) -> int:
        one, other = self._field[a], self._field[b]
        return one.met.get(other.seed, 0) * self._repeat + (one.points - other.points) ** 2


def _seated(table: Sequence[History]) -> tuple[int, ...]:
    """Each gets a seat that they have had least, and if possible not their last one."""

    def cost(order: Sequence[History]) -> tuple[int, int]:
        seats = list(enumerate(order))
        had = sum(player.seats.count(seat) for seat, player in seats)
        return had, sum(player.seats[-1:] == [seat] for seat, player in seats)

    return tuple(player.seed for player in min(permutations(table), key=cost))
