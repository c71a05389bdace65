"""The Berger tables."""

from collections import Counter
from itertools import combinations

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tournaments.pure.schedule import round_robin

#: From the FIDE Handbook, C.05, Annex 1. Rounds are parted by commas.
FIDE = {
    4: "1-4 2-3, 4-3 1-2, 2-4 3-1",
    6: "1-6 2-5 3-4, 6-4 5-3 1-2, 2-6 3-1 4-5, 6-5 1-4 2-3, 3-6 4-2 5-1",
    8: "1-8 2-7 3-6 4-5, 8-5 6-4 7-3 1-2, 2-8 3-1 4-7 5-6, 8-6 7-5 1-4 2-3, "
    "3-8 4-2 5-1 6-7, 8-7 1-6 2-5 3-4, 4-8 5-3 6-2 7-1",
    10: "1-10 2-9 3-8 4-7 5-6, 10-6 7-5 8-4 9-3 1-2, 2-10 3-1 4-9 5-8 6-7, "
    "10-7 8-6 9-5 1-4 2-3, 3-10 4-2 5-1 6-9 7-8, 10-8 9-7 1-6 2-5 3-4, "
    "4-10 5-3 6-2 7-1 8-9, 10-9 1-8 2-7 3-6 4-5, 5-10 6-4 7-3 8-2 9-1",
}


def schedule(size, cycles=1):
    return round_robin(range(1, size + 1), cycles)


def spelled(draws):
    return ", ".join(" ".join(f"{a}-{b}" for a, b in draw.tables) for draw in draws)


@pytest.mark.parametrize("size", FIDE)
def test_the_schedule_is_that_of_the_fide_handbook(size):
    assert spelled(schedule(size)) == FIDE[size]


def test_in_an_odd_field_whoever_meets_the_last_number_rests():
    assert spelled(schedule(5)) == "2-5 3-4, 5-3 1-2, 3-1 4-5, 1-4 2-3, 4-2 5-1"
    assert [draw.resting for draw in schedule(5)] == [[1], [4], [2], [5], [3]]


def test_two_entrants_take_turns_to_move_first():
    assert spelled(schedule(2, 3)) == "1-2, 2-1, 1-2"


def test_only_the_first_cycle_has_its_last_two_rounds_exchanged():
    first, second, third = (schedule(4, 3)[at : at + 3] for at in (0, 3, 6))
    assert spelled(first) == "1-4 2-3, 2-4 3-1, 4-3 1-2"
    assert spelled(second) == "4-1 3-2, 3-4 2-1, 4-2 1-3"
    assert spelled(third) == FIDE[4]


@given(size=st.integers(2, 40), cycles=st.integers(1, 4))
@example(128, 4)
@example(127, 1)
def test_in_each_cycle_everyone_meets_everyone_once_and_rests_at_most_once(size, cycles):
    field, draws = list(range(1, size + 1)), schedule(size, cycles)
    for draw in draws:
        seated = [seed for pair in draw.tables for seed in pair]
        assert sorted([*seated, *draw.resting]) == field
    for cycle in range(1, cycles + 1):
        own = [draw for draw in draws if draw.cycle == cycle]
        met = sorted(tuple(sorted(pair)) for draw in own for pair in draw.tables)
        assert met == list(combinations(field, 2))
        assert sorted(seed for draw in own for seed in draw.resting) == (field if size % 2 else [])


@given(size=st.integers(2, 128), cycles=st.integers(1, 4))
def test_first_moves_are_shared_as_evenly_as_they_can_be(size, cycles):
    starts = Counter(first for draw in schedule(size, cycles) for first, _second in draw.tables)
    counts = [starts[seed] for seed in range(1, size + 1)]
    assert max(counts) - min(counts) == (size - 1) * cycles % 2


@given(size=st.integers(2, 128))
@example(4)
@example(6)
def test_in_a_double_round_robin_nobody_starts_three_rounds_running(size):
    starters = [{first for first, _second in draw.tables} for draw in schedule(size, 2)]
    assert not any(a & b & c for a, b, c in zip(starters, starters[1:], starters[2:], strict=False))
