"""The format chooser's figures, against what the formats really draw."""

from collections import Counter, defaultdict
from dataclasses import replace

import pytest

from tournaments.pure.chooser import FormatKind, Occasion, options
from tournaments.pure.finals import seed_finals
from tournaments.pure.formats import FORMATS
from tournaments.pure.formats.round_robin import group_of
from tournaments.pure.standings import Entry, Playoff
from tournaments.pure.state import State
from tournaments.pure.tally import Score


def won_by_the_top_seed(table):
    return Score(table, tuple(2 * (seed == min(table)) for seed in table))


def played(plan, entrants):
    """Its rounds without playoffs, each as a list of tables."""
    groups = plan.groups
    entries = [Entry(n, n, group=groups and group_of(n, groups)) for n in range(1, entrants + 1)]
    state, format, rounds = State(plan=plan, entries=entries), FORMATS[plan.format], []
    while drawn := format.next_rounds(state):
        rounds += [round.tables for round in drawn]
        scores = [won_by_the_top_seed(table) for tables in rounds for table in tables]
        state = replace(state, scores=scores, rests=[*state.rests, *(r.resting for r in drawn)])
    state, knockout = replace(state, regular_games_are_over=True), defaultdict(list)
    while not (ranking := format.rank(state)).is_final:
        if ranking.finalists and state.line_up is None:
            state = replace(state, line_up=seed_finals(ranking.finalists, state))
        for tie in ranking.due_playoffs:
            pairs = [(a, b) for a in tie.seeds for b in tie.seeds if a < b]
            playoff = Playoff(tie, [won_by_the_top_seed(pair) for pair in pairs], is_over=True)
            state = replace(state, playoffs=[*state.playoffs, playoff])
            for cycle in range(plan.cycles if tie.slot else 0):
                knockout[tie.round_of, cycle].append(tie.seeds)
    return [*rounds, *knockout.values()]


def by_kind(entrants, **occasion):
    found = options(Occasion(entrants=entrants, **{"game_minutes": 17, **occasion}))
    return {option.kind: option for option in found}


def recommended(entrants, **occasion):
    (only,) = (each for each in by_kind(entrants, **occasion).values() if each.is_recommended)
    return only


@pytest.mark.parametrize("entrants", [2, 3, 4, 5, 6, 7, 9, 13, 16, 43])
@pytest.mark.parametrize(
    "occasion", [{"cycles": 2, "seat_counts": (2, 3, 4)}, {"minutes": 110}, {"seat_counts": (4,)}]
)
def test_the_figures_are_those_of_the_tournament_that_is_then_played(entrants, occasion):
    for option in by_kind(entrants, **occasion).values():
        estimate, rounds = option.estimate, played(option.plan, entrants)
        assert option.plan.fitted(entrants) == option.plan
        assert list(estimate.games_by_round) == [len(tables) for tables in rounds], option
        games = Counter(seed for tables in rounds for table in tables for seed in table)
        each = [games[seed] for seed in range(1, entrants + 1)]
        assert estimate.fewest_games <= min(each) <= max(each) <= estimate.most_games
        if not option.plan.finalists and option.kind is not FormatKind.KNOCKOUT:
            assert (estimate.fewest_games, estimate.most_games) == (min(each), max(each))


def test_only_the_formats_that_the_game_and_the_field_allow_are_offered():
    assert set(by_kind(30, seat_counts=(2, 3, 4))) == set(FormatKind)
    assert set(by_kind(30, seat_counts=(3,))) == {FormatKind.TABLES_OF_THREE}
    assert set(by_kind(1024)) == {"SWISS", "SWISS_AND_FINALS", "KNOCKOUT"}
    assert set(by_kind(3)) == {"ROUND_ROBIN", "SWISS", "KNOCKOUT"}


def test_too_few_game_sets_make_a_round_last_several_sittings():
    lengths = [by_kind(8, sets=sets)["ROUND_ROBIN"].minutes for sets in (None, 4, 3, 1)]
    assert lengths == [140, 140, 280, 560]


def test_a_swiss_gets_the_rounds_that_the_time_allows_within_reason():
    swisses = [by_kind(30, minutes=minutes)["SWISS"] for minutes in (None, 100, 999, 30)]
    fitted = [(swiss.plan.swiss_rounds, swiss.fits) for swiss in swisses]
    assert fitted == [(6, True), (5, True), (8, True), (4, False)]


def test_a_game_keeps_its_cycles_while_they_fit():
    assert [by_kind(4, cycles=2, minutes=m)["ROUND_ROBIN"].plan.cycles for m in (120, 119)] == [
        2,
        1,
    ]


def test_a_round_robin_is_recommended_if_it_fits_and_otherwise_the_most_games():
    assert recommended(8).kind == recommended(30, minutes=600).kind == "ROUND_ROBIN"
    assert recommended(30).kind == recommended(30, minutes=120).kind == "SWISS"
    assert recommended(32, sets=8, minutes=120, seat_counts=(2, 3, 4)).kind == "TABLES_OF_FOUR"


def test_if_nothing_fits_the_shortest_is_recommended():
    shortest = recommended(30, sets=2, minutes=10)
    assert (shortest.kind, shortest.fits) == ("KNOCKOUT", False)
