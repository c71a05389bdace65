"""Swiss draws, against a search of every possible round."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from tournaments.pure import matching
from tournaments.pure.formats import swiss
from tournaments.pure.plans import SWISS, Plan, most_swiss_rounds
from tournaments.pure.standings import Entry, Playoff
from tournaments.pure.state import State
from tournaments.pure.tally import Score

SHIPS = [(17, loser) for loser in (0, 5, 9, 12, 15)]
MARBLES = [(2, 0), (2, 0), (1, 1)]


def field_of(size, **plan):
    plan = Plan(**{"format": SWISS, "seat_counts": (2, 3, 4), **plan})
    return State(plan=plan, entries=[Entry(seed, lot=seed) for seed in range(1, size + 1)])


def rounds_of(state, results, rng):
    """Each round, with the state that it was drawn from."""
    while drawn := swiss.next_rounds(state):
        (round,) = drawn
        yield state, round
        scores = [
            Score(seeds, tuple(rng.sample([*rng.choice(results), 0, 0][: len(seeds)], len(seeds))))
            for seeds in round.tables
        ]
        state = replace(state, scores=[*state.scores, *scores], rests=[*state.rests, round.resting])


def splits(seeds, sizes):
    if not seeds:
        yield []
    for size in set(sizes):
        other_sizes = [*sizes[: sizes.index(size)], *sizes[sizes.index(size) + 1 :]]
        for others in combinations(seeds[1:], size - 1):
            rest = [seed for seed in seeds[1:] if seed not in others]
            yield from ([(seeds[0], *others), *tables] for tables in splits(rest, other_sizes))


class Judge:
    """The rulebook's costs, written with no help from the code under test."""

    def __init__(self, state):
        self.points, self.met, self.seats = Counter(), Counter(), {}
        for seeds, points, _absent in state.scores:
            self.points.update(dict(zip(seeds, points, strict=True)))
            self.met.update(map(frozenset, combinations(seeds, 2)))
            for seat, seed in enumerate(seeds):
                self.seats.setdefault(seed, []).append(seat)
        for seed in (seed for round in state.rests for seed in round):
            self.points[seed] += state.plan.max_points

    def breaches(self, table):
        after = [[*self.seats.get(seed, []), seat] for seat, seed in enumerate(table)]
        return sum(
            seats[-3:] in ([0, 0, 0], [1, 1, 1]) or abs(seats.count(0) - seats.count(1)) >= 3
            for seats in after
        )

    def cost(self, table, *, seated=True):
        pairs = list(combinations(table, 2))
        breaches = self.breaches(table) if seated else min(map(self.breaches, (table, table[::-1])))
        return (
            sum(self.met[frozenset(pair)] for pair in pairs),
            breaches,
            sum((self.points[a] - self.points[b]) ** 2 for a, b in pairs),
        )


def total(costs):
    return tuple(map(sum, zip(*costs, strict=True)))


@pytest.mark.parametrize("size", range(3, 13))
@pytest.mark.parametrize("results", [SHIPS, MARBLES], ids=["ships", "marbles"])
def test_every_round_of_pairs_is_the_best_that_there_is(size, results):
    start = field_of(size, swiss_rounds=most_swiss_rounds(size), max_points=results[0][0])
    for seed in range(2):
        for state, round in list(rounds_of(start, results, Random(seed)))[1:]:
            judge, seeds = Judge(state), sorted(s for table in round.tables for s in table)
            costs = {pair: judge.cost(pair, seated=False) for pair in combinations(seeds, 2)}
            every = splits(seeds, [2] * len(round.tables))
            best = min(total(map(costs.get, tables)) for tables in every)
            assert total(map(judge.cost, round.tables)) == best
            assert best[0] == 0
            if size % 2:
                fresh = {*range(1, size + 1)} - {s for rests in state.rests for s in rests}
                assert round.resting == [min(fresh, key=lambda s: (judge.points[s], -s))]


@pytest.mark.parametrize("size", range(5, 13))
@pytest.mark.parametrize("table_size", [3, 4])
def test_so_is_every_round_of_larger_tables(size, table_size):
    start = field_of(size, table_size=table_size, swiss_rounds=min(4, most_swiss_rounds(size)))
    for state, round in list(rounds_of(start, MARBLES, Random(size)))[1:]:
        judge, sizes, seeds = Judge(state), [*map(len, round.tables)], [*range(1, size + 1)]
        costs = {t: judge.cost(t)[::2] for n in set(sizes) for t in combinations(seeds, n)}
        best = min(total(map(costs.get, tables)) for tables in splits(seeds, sizes))
        assert total(costs[tuple(sorted(table))] for table in round.tables) == best
        assert (round.resting, sum(sizes), len(sizes)) == ([], size, -(-size // table_size))
        assert max(sizes) - min(sizes) <= 1


def test_round_1_sets_the_top_half_against_the_bottom_half():
    (round,) = swiss.next_rounds(field_of(9))
    assert (round.tables, round.resting) == ([(1, 5), (6, 2), (3, 7), (8, 4)], [9])


def test_seats_rotate_at_a_table_of_four():
    rounds = rounds_of(field_of(4, table_size=4, swiss_rounds=4), MARBLES, Random(0))
    by_seat = zip(*(round.tables[0] for _state, round in rounds), strict=True)
    assert [sorted(seeds) for seeds in by_seat] == [[1, 2, 3, 4]] * 4


def test_some_rest_in_a_game_that_only_four_can_play():
    rounds = rounds_of(field_of(10, table_size=4, seat_counts=(4,)), MARBLES, Random(0))
    assert sorted(seed for _state, round in rounds for seed in round.resting) == [*range(1, 11)]


def test_a_field_too_large_to_search_whole_still_has_no_repeat_and_no_breach(monkeypatch):
    monkeypatch.setattr(matching, "FULLY_SEARCHED", 40)
    monkeypatch.setattr(matching, "NEIGHBOURS", 10)
    for state, round in rounds_of(field_of(81, max_points=17), SHIPS, Random(1)):
        assert total(map(Judge(state).cost, round.tables))[:2] == (0, 0)
        assert swiss.next_rounds(state) == [round]


@pytest.mark.parametrize(("entrants", "rounds"), [(2, 1), (5, 3), (8, 4), (30, 6), (1024, 11)])
def test_the_default_number_of_rounds(entrants, rounds):
    assert Plan(format=SWISS).rounds_for(entrants) == rounds


def six_on_top(**plan):
    """1 to 6 have 20 points each, from wins over 7 to 12, who have 0 to 5."""
    scores = [Score((seed, seed + 6), (20, seed - 1)) for seed in range(1, 7)]
    return replace(field_of(12, **plan), scores=scores, regular_games_are_over=True)


def test_of_a_tie_of_more_than_four_the_best_four_by_buchholz_play_off():
    ranking = swiss.rank(state := six_on_top())
    (tie,) = ranking.due_playoffs
    assert tie.seeds == (3, 4, 5, 6)
    games = [Score(pair, (2, 0) if 3 in pair else (1, 1)) for pair in combinations(tie.seeds, 2)]
    ranking = swiss.rank(replace(state, playoffs=[Playoff(tie, games, is_over=True)]))
    assert ranking.is_final
    assert [(place.seed, place.decided_by) for place in ranking.places[:6]] == [
        (3, "PLAYOFF"),
        *((seed, "BUCHHOLZ") for seed in (6, 5, 4, 2, 1)),
    ]


@pytest.mark.parametrize(
    ("finalists", "playing_off"), [(2, [(3, 4, 5, 6)]), (5, [(1, 2, 3, 4)]), (6, [])]
)
def test_only_a_tie_across_the_cut_is_played_off_before_the_finals(finalists, playing_off):
    ranking = swiss.rank(six_on_top(finalists=finalists))
    assert [tie.seeds for tie in ranking.due_playoffs] == playing_off
