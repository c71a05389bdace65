"""The rules of Flotylla, one example each."""

from itertools import combinations
from random import Random

import pytest

from stolik import EndReason, IllegalMove, Outcome, Rule
from stolik_flotylla import Flotylla
from stolik_flotylla.rules import GRID, Ending, Ship, ShipKind, Shot, ShotResult, SunkReport, berths
from stolik_flotylla.rules import Rule as FlotyllaRefusal
from tests.games.rules.positions import (
    ACROSS,
    CELLS_ACROSS,
    CELLS_DOWN,
    DOWN,
    battle,
    flotylla,
    listed,
    play,
    refusal,
)

SIDE_BY_SIDE = "fleet A1-A5 B1-B4 C1-C3 D1-D3 E1-E2"
CORNER_TO_CORNER = "fleet A1-A5 B6-B9 E1-E3 G1-G3 I1-I2"


def in_turns(first, second):
    return " ".join(f"{a} {b}" for a, b in zip(first.split(), second.split(), strict=True))


def with_the_cutter_sunk(**house_rules):
    return play(battle(**house_rules), "I8 J1 J8")


def test_the_ships_are_as_long_as_they_are_worth():
    assert [(kind.name, kind.length, kind.points) for kind in ShipKind] == [
        ("CARRIER", 5, 5),
        ("BATTLESHIP", 4, 4),
        ("FRIGATE", 3, 3),
        ("SUBMARINE", 3, 3),
        ("CUTTER", 2, 2),
    ]


def test_a_loser_can_score_any_sum_of_up_to_four_ships():
    sums = {sum(ships) for count in range(5) for ships in combinations((5, 4, 3, 3, 2), count)}
    assert (Flotylla.max_points, Flotylla.losing_points) == (17, sums)


@pytest.mark.parametrize("kind", ShipKind)
def test_a_ship_can_lie_anywhere_across_or_down(kind):
    assert len(set(berths(kind))) == 2 * 10 * (11 - kind.length)


def test_a_ship_does_not_wrap_around_the_edge():
    wrapped = "fleet A1-A5 C1-C4 E1-E3 G1-G3 I10-J1"
    assert refusal(flotylla(), wrapped).rule is FlotyllaRefusal.SHIP_NOT_STRAIGHT


@pytest.mark.parametrize(("first", "down"), [("A7", False), ("G1", True)])
def test_a_ship_given_by_its_first_cell_must_fit_on_the_board(first, down):
    with pytest.raises(IllegalMove) as refused:
        Ship.at(ShipKind.CARRIER, GRID.cell(first), down=down)
    assert refused.value.rule is FlotyllaRefusal.SHIP_OFF_BOARD


def test_either_end_of_a_ship_may_come_first():
    assert str(Flotylla.parse("FLEET a5-a1 c4-c1 e1-e3 g3-g1 i2-i1")) == ACROSS


@pytest.mark.parametrize("fleet", [SIDE_BY_SIDE, CORNER_TO_CORNER])
def test_ships_may_touch_unless_a_house_rule_forbids_it(fleet):
    assert flotylla().play(0, fleet).secret(0) == fleet
    assert refusal(flotylla(ships_may_touch=False), fleet).rule is FlotyllaRefusal.SHIPS_TOUCH


def test_ships_at_opposite_edges_do_not_touch():
    fleet = "fleet A6-A10 B1-B4 E1-E3 G1-G3 J9-J10"
    assert flotylla(ships_may_touch=False).play(0, fleet).secret(0) == fleet


def test_a_random_fleet_is_drawn_by_the_caller_and_keeps_the_house_rules():
    game, rng = flotylla(ships_may_touch=False), Random(1)
    moves = [game.parse("fleet random").settled(game.rules, rng) for _ in range(20)]
    assert len({game.play(0, move).secret(0) for move in moves}) == 20
    with pytest.raises(ValueError, match="settled"):
        game.play(0, "fleet random")


@pytest.mark.parametrize("first_seat", [0, 1])
@pytest.mark.parametrize("placer", [0, 1])
def test_fleets_arrive_in_any_order_and_the_first_mover_shoots_first(placer, first_seat):
    game = flotylla(first_seat=first_seat)
    assert game.to_move == (0, 1)
    assert listed(game, placer) == ["fleet random"]
    game = game.play(placer, ACROSS)
    assert game.to_move == (1 - placer,)
    game = game.play(1 - placer, DOWN)
    assert (game.move_count, game.to_move) == (2, (first_seat,))


def test_nobody_fires_until_both_fleets_are_placed():
    game = flotylla().play(0, ACROSS)
    assert refusal(game, "A1", seat=0).rule is Rule.NOT_YOUR_TURN
    assert refusal(game, "A1", seat=1).rule is FlotyllaRefusal.FLEET_FIRST


def test_a_shot_misses_hits_or_sinks():
    view = with_the_cutter_sunk().view(None)
    results = [view.shot(*move).result for move in [(0, "I8"), (1, "J1"), (0, "J8")]]
    assert results == [ShotResult.HIT, ShotResult.MISS, ShotResult.SUNK]
    assert view.shot(0, "fleet") is None


def test_a_hit_earns_no_extra_shot():
    assert play(battle(), "I8").to_move == with_the_cutter_sunk().to_move == (1,)


def test_by_a_house_rule_a_player_fires_until_they_miss():
    game = battle(extra_shot_on_hit=True)
    turns = [play(game, shots).to_move for shots in ("I8", "I8 J8", "I8 J8 A1")]
    assert turns == [(0,), (0,), (1,)]


def test_a_cell_that_was_fired_at_is_closed_to_that_player_only():
    game = play(battle(), "F5 F5")
    assert refusal(game, "F5").rule is FlotyllaRefusal.ALREADY_FIRED
    assert "F5" not in listed(game)


@pytest.mark.parametrize("spelled", [SunkReport, str])
@pytest.mark.parametrize(
    ("report", "named", "shown"),
    [("PLAIN", None, []), ("SHIP", ShipKind.CUTTER, []), ("CELLS", ShipKind.CUTTER, ["I8-J8"])],
)
def test_a_sunk_ship_is_named_or_shown_only_by_a_house_rule(report, named, shown, spelled):
    game = with_the_cutter_sunk(sunk_report=spelled(report))
    for viewer in (0, None):
        board = game.view(viewer).boards[1]
        assert board.shots[0] == Shot(GRID.cell("I8"), ShotResult.HIT)
        assert board.shots[1] == Shot(GRID.cell("J8"), ShotResult.SUNK, named)
        assert [str(ship) for ship in board.ships] == shown


def test_fleets_and_points_are_hidden_until_the_end():
    game = with_the_cutter_sunk()
    assert game.points is None
    read = [game.view(viewer).notation(0, ACROSS) for viewer in (0, 1, None)]
    assert read == [ACROSS, "fleet", "fleet"]
    view = game.drop_out([0], EndReason.RESIGNATION).view(None)
    assert view.notation(0, ACROSS) == ACROSS
    assert tuple(board.ships for board in view.boards) == game.fleets


def test_the_first_to_sink_five_ships_wins_and_the_loser_scores_what_they_sank():
    game = play(battle(), in_turns(CELLS_DOWN, CELLS_ACROSS).removesuffix(" I2"))
    assert (game.outcome, game.points) == (Outcome(Ending.FLEET_SUNK, 0), (17, 15))


@pytest.mark.parametrize("reason", [EndReason.RESIGNATION, EndReason.TIMEOUT])
def test_a_leaver_keeps_what_they_sank_and_the_winner_scores_everything(reason):
    game = with_the_cutter_sunk().drop_out([0], reason)
    assert (game.outcome, game.points) == (Outcome(reason, 1), (2, 17))


def test_a_forfeit_scores_nothing_whatever_was_sunk():
    assert with_the_cutter_sunk().drop_out([0], EndReason.FORFEIT).points == (0, 17)


def test_in_a_double_forfeit_nobody_wins_or_scores():
    game = flotylla().drop_out([0, 1], EndReason.FORFEIT)
    assert (game.outcome, game.points) == (Outcome(EndReason.FORFEIT), (0, 0))


def test_an_aborted_game_has_no_points():
    game = battle().stop(EndReason.ABORTED)
    assert (game.outcome, game.points) == (Outcome(EndReason.ABORTED), None)


def test_there_are_no_draws():
    with pytest.raises(ValueError, match="no draws"):
        battle().stop(EndReason.AGREEMENT)
