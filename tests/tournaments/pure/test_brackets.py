"""Knock-outs, and the seeding of finals after groups."""

from dataclasses import replace

import pytest

from tournaments.pure.bracket import positions
from tournaments.pure.finals import seed_finals
from tournaments.pure.formats import knockout
from tournaments.pure.formats.round_robin import group_of
from tournaments.pure.plans import KNOCKOUT, Plan
from tournaments.pure.standings import FINAL, Entry, Place, Playoff
from tournaments.pure.state import State
from tournaments.pure.tally import Score


def played_out(size, points=lambda tie: (2, 0), leavers=lambda tie: ()):
    """By default the higher seed wins. It also has the worse lot."""
    entries = [Entry(seed, lot=-seed) for seed in range(1, size + 1)]
    state = State(plan=Plan(format=KNOCKOUT), entries=entries, regular_games_are_over=True)
    while due := (ranking := knockout.rank(state)).due_playoffs:
        games = [Playoff(tie, [Score(tie.seeds, points(tie))], True, leavers(tie)) for tie in due]
        state = replace(state, playoffs=[*state.playoffs, *games])
    assert ranking.is_final
    return ranking


def ranks(ranking):
    return {place.seed: place.rank for place in ranking.places}


@pytest.mark.parametrize("size", [*range(2, 20), 100])
def test_the_top_seeds_get_the_byes_and_meet_last(size):
    ranking = played_out(size)
    first_round = ranking.bracket[: len(positions(size)) // 2]
    byes = sorted(tie.winner for tie in first_round if len(tie.seeds) == 1)
    assert byes == [*range(1, len(positions(size)) - size + 1)]
    assert next(tie.seeds for tie in ranking.bracket if tie.slot == FINAL) == [1, 2]
    by_round = {n: n if n <= 4 else (1 << (n - 1).bit_length() - 1) + 1 for n in range(1, size + 1)}
    assert ranks(ranking) == by_round


def test_ties_that_stay_level_end_after_three_playoffs():
    ranking = played_out(4, points=lambda tie: (1, 1))
    assert {(len(tie.stages), tie.decided_by) for tie in ranking.bracket} == {(4, "LOTS")}
    assert ranks(ranking) == {4: 1, 3: 2, 2: 3, 1: 4}


def test_if_both_finalists_leave_third_place_wins():
    ranking = played_out(4, leavers=lambda tie: tie.seeds if tie.slot == FINAL else ())
    assert ranks(ranking) == {3: 1, 4: 2, 1: None, 2: None}


def test_if_all_semi_finalists_leave_lots_still_give_one_winner():
    ranking = played_out(8, leavers=lambda tie: tie.seeds if tie.round_of == 4 else ())
    assert ranks(ranking) == {8: 1, 5: 2, 6: 2, 7: 2, **dict.fromkeys([1, 2, 3, 4])}


def test_groups_are_dealt_snake_wise():
    assert [group_of(seed, 3) for seed in range(1, 9)] == [1, 2, 3, 3, 2, 1, 1, 2]


def test_winners_are_the_top_seeds_and_no_first_game_repeats_a_groups():
    for groups, each in ((g, f) for g in range(2, 17) for f in range(1, 9) if g * f <= 64):
        seeds = range(1, groups * each + 1)
        state = State(plan=Plan(), entries=[Entry(s, s, group=group_of(s, groups)) for s in seeds])
        line_up = seed_finals([Place(seed) for seed in seeds], state)
        assert (line_up[:groups], sorted(line_up)) == ([*seeds[:groups]], [*seeds])
        spots = [line_up[n - 1] if n in seeds else None for n in positions(len(seeds))]
        for width in (2, 4):  # two who have byes can meet in their first game too
            for start in range(0, len(spots), width):
                there = [group_of(seed, groups) for seed in spots[start : start + width] if seed]
                assert len(there) != 2 or there[0] != there[1], (groups, each)
