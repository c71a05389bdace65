"""What `check_game` cannot know of Flotylla and Kod, or only samples.

It is checked at every moment, under every combination of their house rules.
"""

import json
from collections import Counter
from itertools import combinations, pairwise, product
from random import Random

import pytest

from stolik import EndReason, IllegalMove, Rule
from stolik_flotylla import Flotylla
from stolik_flotylla.rules import Ending as FlotyllaEnding
from stolik_flotylla.rules import ShotResult
from stolik_kod import Kod
from stolik_kod.rules import Color
from stolik_kod.rules import Ending as KodEnding
from tests.games.rules import slow_kod
from tests.games.rules.flotylla_and_kod_games import LEAVING, moments, stories
from tests.games.rules.positions import ACROSS, kod, listed, refusal

BOTH = (Flotylla, Kod)
both_games = pytest.mark.parametrize("kind", BOTH, ids=lambda kind: kind.name)


def anything_sayable(game):
    """Every move in the game's notation, but of slides from an empty cell only a few."""
    if isinstance(game, Flotylla):
        return ["fleet random", *(f"{r}{c}" for r in "ABCDEFGHIJ" for c in range(1, 11))]
    cells = [slow_kod.name(cell) for cell in slow_kod.CELLS]
    starts = [slow_kod.name(cell) for cell in slow_kod.read(game.board.rows())]
    return [
        "pass",
        *(f"{color}@{cell}" for color in "RYBGWK" for cell in cells),
        *(f"{cell}={color}" for color in "RYBGWK" for cell in cells),
        *(f"{start}-{end}" for start in {"A1", *starts} for end in cells),
    ]


def accepts(game, seat, notation):
    try:
        game.play(seat, game.parse(notation).settled(game.rules, Random(0)))
    except IllegalMove:
        return False
    return True


def test_the_random_games_end_in_every_way_that_play_can():
    ends = {kind: {story[-1].game.outcome.reason for story in stories(kind)} for kind in BOTH}
    assert ends[Flotylla] == {FlotyllaEnding.FLEET_SUNK, *LEAVING}
    assert ends[Kod] == {KodEnding.CODE_MADE, KodEnding.FALSE_CLAIM, EndReason.MOVE_LIMIT, *LEAVING}


@both_games
def test_listed_moves_are_accepted_and_all_others_refused(kind):
    rng, one_for_each_setup = Random(1), stories(kind)[: len(stories(kind)) // 2]
    early = [moment for story in stories(kind)[:2] for moment in story[:3]]
    for moment in [*early, *(rng.choice(story[:-1]) for story in one_for_each_setup)]:
        game = moment.game
        for seat in game.to_move:
            accepted = [move for move in anything_sayable(game) if accepts(game, seat, move)]
            assert sorted(listed(game, seat)) == sorted(accepted)


@both_games
def test_only_a_seat_that_is_to_move_has_moves(kind):
    for story in stories(kind):
        for moment in story:
            game = moment.game
            assert bool(game.to_move) != bool(game.outcome)
            assert set(game.to_move) <= set(game.still_in)
            assert listed(game, None) == []
            move = {Flotylla: ACROSS, Kod: "R@D5"}[kind]
            rule = Rule.GAME_OVER if game.outcome else Rule.NOT_YOUR_TURN
            for seat in {-1, *game.seats, len(game.seats)} - set(game.to_move):
                assert listed(game, seat) == []
                assert refusal(game, move, seat=seat).rule is rule


def test_balls_are_conserved():
    for moment in moments(Kod):
        board = moment.game.board
        supply = Counter({color.value: board.supply(color) for color in Color})
        assert Counter(slow_kod.read(board.rows()).values()) + supply == slow_kod.BOX
        assert min(supply.values()) == supply["K"] == 0


def test_ships_are_conserved():
    for moment in moments(Flotylla):
        for seat in moment.game.seats:
            board = moment.game.view(seat).boards[seat]
            marks = Counter("".join(board.rows()))
            hits = sum(shot.result is not ShotResult.MISS for shot in board.shots)
            assert marks["x"] == hits
            assert marks["#"] + hits == (17 if board.placed else 0)


@both_games
def test_only_a_move_takes_a_number_or_changes_the_board(kind):
    for story in stories(kind):
        for before, after in pairwise(story):
            assert after.game.move_count == len(after.moves)
            if before.moves == after.moves and not after.game.outcome:
                assert before.game.view(None).drawing() == after.game.view(None).drawing()


@both_games
def test_a_winner_scores_the_most_points(kind):
    for moment in moments(kind):
        game = moment.game
        assert (game.points is None) == (game.outcome is None)
        if game.outcome and game.outcome.winner is not None:
            assert game.points[game.outcome.winner] == kind.max_points


@both_games
def test_every_combination_of_house_rules_and_an_entered_deck_survive_storage(kind):
    for story in stories(kind):
        end = story[-1].game
        rules = kind.house_rules.load(json.loads(json.dumps(end.rules.dump())))
        assert kind.load(rules, json.loads(json.dumps(end.dump()))) == end


@both_games
def test_the_secrets_alone_give_the_deal_and_a_replay_gives_any_moment(kind):
    for story in stories(kind):
        end = story[-1].game
        secrets = [end.secret(seat) for seat in end.seats]
        start = kind.redeal(end.rules, first_seat=end.first_seat, secrets=secrets)
        assert start == story[0].game
        for moment in (*story[::7], story[-1]):
            assert start.replay(moment.moves, moment.game.exits) == moment.game


@pytest.mark.parametrize("seats", Kod.seat_counts)
def test_replay_equals_state_however_seats_leave_between_two_moves(seats):
    start, moves = kod(seats=seats), [(0, "R@D5")]
    waiting = [start.replay(moves)]
    while waiting:
        game = waiting.pop()
        assert start.replay(moves, game.exits) == game
        if not game.outcome:
            groups = [g for size in range(1, 5) for g in combinations(game.still_in, size)]
            waiting += [game.drop_out(*how) for how in product(groups, LEAVING[1:])]


def test_a_replay_can_go_on_from_where_another_stopped():
    start = kod(seats=4)
    end = start.drop_out([3], EndReason.RESIGNATION).drop_out([1], EndReason.TIMEOUT)
    assert end.replay([(0, "R@D5")], end.exits) == end.play(0, "R@D5")


@both_games
def test_notation_round_trips_whatever_its_case_and_spaces(kind):
    for notation in {notation for story in stories(kind) for _seat, notation in story[-1].moves}:
        for written in (notation, notation.swapcase(), f" {' '.join(notation)}\n"):
            assert str(kind.parse(written)) == notation
