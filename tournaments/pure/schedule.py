"""Who meets whom in a round robin, by the Berger tables."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Generic, TypeVar

T = TypeVar("T")

FIELD_SIZES = range(2, 129)
CYCLES = range(1, 5)


@dataclass(frozen=True)
class ScheduledRound(Generic[T]):
    """One round. Each table is in the order of play."""

    cycle: int
    tables: list[tuple[T, ...]]
    resting: list[T]


def berger_table(size: int) -> list[list[tuple[int, int]]]:
    """The rounds of an even field, whose entrants are numbered from 1."""
    circle, half = size - 1, size // 2

    def pairs(index: int) -> list[tuple[int, int]]:
        # The last number stays put, and meets a pivot that goes half way round the others.
        pivot = index * half % circle
        head = (size, pivot + 1) if index % 2 else (pivot + 1, size)
        rest = (((pivot + k) % circle + 1, (pivot - k) % circle + 1) for k in range(1, half))
        return [head, *rest]

    return [pairs(index) for index in range(circle)]


def round_robin(field: Sequence[T], cycles: int) -> list[ScheduledRound[T]]:
    """Every round for a field in seed order."""
    table = berger_table(len(field) + len(field) % 2)
    flipped = [[(second, first) for first, second in pairs] for pairs in table]
    # Without this exchange, someone would move first three times running as the cycles meet.
    opening = [*table[:-2], *reversed(table[-2:])] if cycles > 1 else table
    return [
        _round(field, cycle, pairs)
        for cycle, rounds in enumerate([opening, flipped, table, flipped][:cycles], start=1)
        for pairs in rounds
    ]


def side_by_side(fields: Iterable[Sequence[T]], cycles: int) -> list[ScheduledRound[T]]:
    """A round robin for each field, in shared rounds, so that none waits for another."""
    shared: dict[tuple[int, int], ScheduledRound[T]] = {}
    for field in fields:
        for cycle, rounds in groupby(round_robin(field, cycles), lambda round: round.cycle):
            for index, round in enumerate(rounds):
                into = shared.setdefault((cycle, index), ScheduledRound(cycle, [], []))
                into.tables.extend(round.tables)
                into.resting.extend(round.resting)
    return [shared[key] for key in sorted(shared)]


def _round(field: Sequence[T], cycle: int, pairs: list[tuple[int, int]]) -> ScheduledRound[T]:
    size = len(field)
    return ScheduledRound(
        cycle=cycle,
        tables=[(field[a - 1], field[b - 1]) for a, b in pairs if max(a, b) <= size],
        resting=[field[min(pair) - 1] for pair in pairs if max(pair) > size],
    )
