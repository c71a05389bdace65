"""Ranks, playoffs and tie-breaks. Entrants are seeds, and "1 17-5 2" is a game."""

from itertools import combinations
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from stolik_flotylla import Flotylla
from stolik_flotylla.rules import ShipKind
from stolik_kod import Kod
from tournaments.pure.ranking import TieRules, rank_table
from tournaments.pure.results import possible_points
from tournaments.pure.standings import Entry, Playoff, Tie
from tournaments.pure.tally import Score, Tally

CIRCLE = "1 2-0 2, 2 2-0 3, 3 2-0 1, 1 2-0 4, 2 2-0 4, 3 2-0 4"


def scores(text):
    games = (game.replace("-", " ").split() for game in text.split(",") if game)
    return [score(*map(int, game[:4]), is_forfeit=len(game) > 4) for game in games]


def score(one, points, other_points, other, *, is_forfeit=False):
    absent = (
        seed for seed, own in ((one, points), (other, other_points)) if is_forfeit and not own
    )
    return Score((one, other), (points, other_points), tuple(absent))


def playoff(stage, seeds, games="", *, leavers=(), is_over=True):
    return Playoff(Tie(stage, seeds), scores(games), is_over, leavers)


def drawn_thrice(*seeds):
    return [playoff(stage, seeds) for stage in (1, 2, 3)]


def ranking(games, *playoffs, left=(), unranked=(), places=None, over=True):
    """The higher the seed, the better its lot."""
    seeds = sorted({seed for score in scores(games) for seed in score.seeds})
    entries = [Entry(s, 100 - s, s in (*left, *unranked), s not in unranked) for s in seeds]
    rules = TieRules(playoff_places=places or len(seeds)) if over else None
    return rank_table(entries, Tally(scores(games)), rules, playoffs)


def ranks(table):
    return [(place.seed, place.rank, place.decided_by) for place in table.places]


def test_points_rank_and_wins_do_not():
    result = ranking("1 17-15 2, 1 0-17 3, 2 15-17 3")
    assert ranks(result) == [(3, 1, None), (2, 2, None), (1, 3, None)]
    assert result.tally.wins[1] > result.tally.wins[2]


def test_a_circle_shares_first_place_and_needs_one_playoff():
    result = ranking(CIRCLE)
    assert [place.rank for place in result.places] == [1, 1, 1, 4]
    assert (result.due_playoffs, result.is_final) == ([Tie(1, (1, 2, 3))], False)


def test_no_playoff_is_due_while_regular_games_remain():
    result = ranking(CIRCLE, over=False)
    assert (result.due_playoffs, result.is_final) == ([], False)


def test_a_playoff_parts_nobody_until_it_is_over():
    result = ranking(CIRCLE, playoff(1, (1, 2, 3), "1 2-0 2", is_over=False))
    assert [place.rank for place in result.places] == [1, 1, 1, 4]
    assert result.due_playoffs == []


def test_those_still_level_after_a_playoff_play_again():
    result = ranking(CIRCLE, playoff(1, (1, 2, 3), "3 2-0 1, 3 2-0 2, 1 1-1 2"))
    assert ranks(result) == [(3, 1, "PLAYOFF"), (1, 2, None), (2, 2, None), (4, 4, None)]
    assert result.due_playoffs == [Tie(2, (1, 2))]
    assert result.tally.points[3] == 4


def test_playoff_places_leave_lower_ties_shared_at_every_stage():
    result = ranking(CIRCLE, playoff(1, (1, 2, 3), "3 2-0 1, 3 2-0 2, 1 1-1 2"), places=1)
    assert ([place.rank for place in result.places], result.is_final) == ([1, 2, 2, 4], True)


def test_a_tie_that_only_reaches_into_the_playoff_places_is_played_whole():
    games = "4 2-0 1, 4 2-0 2, 4 2-0 3, 1 1-1 2, 1 1-1 3, 2 1-1 3"
    assert ranking(games, places=2).due_playoffs == [Tie(1, (1, 2, 3))]


def test_after_three_stages_wins_decide():
    result = ranking("1 1-1 3, 1 1-1 4, 2 2-0 3, 2 0-2 4", *drawn_thrice(1, 2))
    assert ranks(result)[1:3] == [(2, 2, "WINS"), (1, 3, "WINS")]


def test_then_the_sonneborn_berger_score():
    result = ranking("1 2-0 4, 2 2-0 3, 4 2-0 3, 4 1-1 3", *drawn_thrice(1, 2))
    assert ranks(result)[1:3] == [(1, 2, "SONNEBORN_BERGER"), (2, 3, "SONNEBORN_BERGER")]
    assert result.tally.sonneborn_berger == {1: 3, 2: 1, 3: 1.5, 4: 1.5}


def test_then_the_lots():
    assert ranks(ranking("1 1-1 2", *drawn_thrice(1, 2))) == [(2, 1, "LOTS"), (1, 2, "LOTS")]


def test_a_forfeit_is_a_win_but_not_a_played_game_and_a_double_one_is_no_draw():
    tally = Tally(scores("1 2-0 2 forfeit, 1 0-0 3 forfeit"))
    assert (tally.wins[1], tally.played[1], tally.sonneborn_berger[3]) == (1, 0, 0)


def test_a_playoff_of_another_group_does_not_stand_and_nor_does_its_next_stage():
    result = ranking(CIRCLE, playoff(1, (1, 2)), playoff(2, (1, 2)))
    assert (result.valid_playoffs, result.due_playoffs) == ([], [Tie(1, (1, 2, 3))])


def test_an_early_leaver_is_listed_last_with_no_rank():
    assert ranks(ranking("1 2-0 2, 1 2-0 3, 2 2-0 3", unranked=[1])) == [
        *((2, 1, None), (3, 2, None), (1, None, None))
    ]


def test_a_late_leaver_is_last_of_their_group_and_enters_no_playoff():
    result = ranking(CIRCLE, left=[1])
    assert ranks(result) == [(2, 1, None), (3, 1, None), (1, 3, "WITHDRAWAL"), (4, 4, None)]
    assert result.due_playoffs == [Tie(1, (2, 3))]


def test_leaving_in_the_middle_of_a_playoff_loses_it_and_leaving_after_it_does_not():
    games = "1 2-0 2, 1 2-0 3, 2 2-0 3"
    during = ranking(CIRCLE, playoff(1, (1, 2, 3), games, leavers=[1]), left=[1])
    after = ranking(CIRCLE, playoff(1, (1, 2, 3), games), left=[1])
    assert [place.seed for place in during.places] == [2, 3, 1, 4]
    assert [place.seed for place in after.places] == [1, 2, 3, 4]


def test_if_all_the_leaders_have_left_one_of_them_still_wins():
    result = ranking(CIRCLE, left=[1, 2, 3])
    assert ([place.rank for place in result.places], result.is_final) == ([1, 2, 3, 4], True)


def test_the_possible_results_are_those_that_the_games_can_give():
    points = [kind.points for kind in ShipKind]
    sunk = {sum(ships) for count in range(5) for ships in combinations(points, count)}
    assert possible_points(Flotylla) == {(17, n) for n in sunk} | {(n, 17) for n in sunk}
    assert possible_points(Kod) == {(2, 0), (1, 1), (0, 2)}


@given(size=st.integers(2, 12), places=st.none() | st.integers(1, 5), seed=st.integers(0, 10**6))
def test_whatever_the_results_it_ends_within_three_stages_with_one_winner(size, places, seed):
    rng = Random(seed)

    def play(seeds):
        results = [(1, 1), (1, 1), (1, 1), (2, 0), (0, 2)]
        return [Score(pair, rng.choice(results)) for pair in combinations(seeds, 2)]

    field = range(1, size + 1)
    entries = [Entry(s, lot=s, has_left=rng.random() < 0.2) for s in field]
    regular, playoffs = play(field), []
    for _stage in range(4):
        result = rank_table(
            entries, Tally(regular), TieRules(playoff_places=places or size), playoffs
        )
        playoffs += [Playoff(tie, play(tie.seeds), is_over=True) for tie in result.due_playoffs]
        assert not any(entries[s - 1].has_left for tie in result.due_playoffs for s in tie.seeds)

    assert result.is_final
    assert set(result.valid_playoffs) == set(playoffs)
    assert sorted(place.seed for place in result.places) == list(field)
    totals = [result.tally.points[place.seed] for place in result.places]
    assert totals == sorted(totals, reverse=True)
    contested = min(places or size, size)
    assert [place.rank for place in result.places][:contested] == [*range(1, contested + 1)]
    for place, total in zip(result.places[:contested], totals, strict=False):
        assert (place.decided_by is not None) == (totals.count(total) > 1)
