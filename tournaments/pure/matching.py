"""Pairs a Swiss round of tables of two, as a matching of the greatest weight."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from tournaments.pure.history import History

#: In a field up to this size every pair is tried.
FULLY_SEARCHED = 256
#: In a larger one, each entrant is tried against this many below them whom they have not met.
#: In fields of 1,024, trying 48 took twice as long and found no better round.
NEIGHBOURS = 16

_CHANCE = 2**20


def pair_up(field: Sequence[History]) -> list[tuple[int, ...]]:
    """`field` is even and in the order of the table, and so are the tables that come back."""
    import rustworkx

    if not field:
        return []
    widest_gap = (field[0].points - field[-1].points) ** 2
    chance = Random(len(field))

    # Each cost outweighs the most that all tables together can have of those after it.
    tables = len(field) // 2
    seat_again = tables * _CHANCE
    gap = seat_again * (2 * tables + 1)
    breach = gap * (widest_gap * tables + 1)
    repeat = breach * (2 * tables + 1)
    strains = ((_strain(player, 0), _strain(player, 1)) for player in field)
    as_first, as_second = zip(
        *([breach * breaks + seat_again * has_had for breaks, has_had in each] for each in strains),
        strict=True,
    )

    def cost(a: int, b: int) -> int:
        one, other = field[a], field[b]
        total: int = min(as_first[a] + as_second[b], as_first[b] + as_second[a])
        total += repeat * (other.seed in one.met) + gap * (one.points - other.points) ** 2
        # Chance makes one matching the best, so that a round is always drawn the same way.
        return total + int(chance.random() * _CHANCE)

    costs = [(a, b, cost(a, b)) for a, b in _candidates(field)]
    ceiling = max(each for _a, _b, each in costs) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(len(field)))
    graph.add_edges_from([(a, b, ceiling - each) for a, b, each in costs])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [_seated(field[a], field[b]) for a, b in sorted(map(sorted, matching))]


def _candidates(field: Sequence[History]) -> Iterator[tuple[int, int]]:
    """The next in the table is always among them, so there is always a pairing."""
    for a, player in enumerate(field[:-1]):
        below: Iterator[int] = iter(range(a + 2, len(field)))
        if len(field) > FULLY_SEARCHED:
            below = islice((b for b in below if field[b].seed not in player.met), NEIGHBOURS)
        yield from ((a, b) for b in (a + 1, *below))


def _strain(player: History, seat: int) -> tuple[bool, bool]:
    """Whether this seat would break the rule on seats, and whether they have had more of it."""
    lead = 2 * player.seats.count(seat) - len(player.seats)
    breaks_the_rule = player.seats[-2:] == [seat, seat] or abs(lead + 1) >= 3
    return breaks_the_rule, lead > 0 or (lead == 0 and player.seats[-1:] == [seat])


def _seated(higher: History, lower: History) -> tuple[int, ...]:
    """Of two who are due the same seat, the one who has had less of it gets it, or the higher."""

    def cost(pair: tuple[History, History]) -> tuple[int, ...]:
        first, second = (_strain(player, seat) for seat, player in enumerate(pair))
        had = sum(player.seats.count(seat) for seat, player in enumerate(pair))
        return (
            first[0] + second[0],
            first[1] + second[1],
            had,
            _strain(higher, pair[1] is higher)[1],
        )

    return tuple(player.seed for player in min((higher, lower), (lower, higher), key=cost))
