"""Kod's four moves and the ban, one example for each rule."""

import pytest

from stolik_kod.rules import Color
from stolik_kod.rules import Rule as KodRefusal
from tests.games.rules.positions import WALLED_IN, kod, listed, play, position, refusal


def test_the_black_ball_starts_alone_on_d4():
    game = kod()
    assert game.board.rows() == ["......."] * 3 + ["...K..."] + ["......."] * 3
    assert [game.board.supply(Color(letter)) for letter in "RYBGWK"] == [6, 6, 6, 6, 2, 0]


def test_the_first_move_puts_any_ball_beside_the_black_one():
    sides = ("C4", "D3", "D5", "E4")
    assert set(listed(kod())) == {f"{color}@{cell}" for color in "RYBGW" for cell in sides}


def test_neither_a_corner_nor_the_far_edge_is_next_to_a_ball():
    game = position(". . . . . . K")
    assert refusal(game, "R@B6").rule is refusal(game, "R@B1").rule is KodRefusal.NOT_NEXT_TO_BALL


def test_a_ball_slides_around_any_number_of_corners():
    game = position("""
        R B . . .
        . B . G .
        . . . G K
    """)
    assert game.play(0, "A1-B5").board.rows()[:3] == [".B.....", ".B.GR..", "...GK.."]


def test_a_ball_neither_jumps_nor_squeezes_between_corners():
    game = position("""
        R B
        K .
    """)
    assert refusal(game, "A1-A3").rule is refusal(game, "A1-B2").rule is KodRefusal.NO_PATH


def test_a_slide_ends_beside_another_ball_and_not_just_beside_its_own_start():
    assert refusal(position("K R"), "A2-A3").rule is KodRefusal.NOT_NEXT_TO_BALL


def test_the_black_ball_slides_and_may_leave_the_others_apart():
    assert position("R K B").play(0, "A2-A4").board.rows()[0] == "R.BK..."


def test_a_swap_trades_even_a_boxed_in_ball_with_the_supply():
    game = position("""
        R B
        K .
    """).play(0, "A1=G")
    assert game.board.rows()[0] == "GB....."
    assert (game.board.supply(Color.RED), game.board.supply(Color.GREEN)) == (6, 5)


@pytest.mark.parametrize("move", ["W@B1", "A2=W", "K@B1", "A2=K"])
def test_no_ball_comes_from_an_empty_supply(move):
    assert refusal(position("K R W W"), move).rule is KodRefusal.SUPPLY_EMPTY


@pytest.mark.parametrize(
    ("move", "banned"),
    [("R@B1", "R"), ("W@B1", "W"), ("A2-B1", "R"), ("A1-B2", "K"), ("A2=G", "RG")],
)
def test_a_move_bans_the_colours_that_it_used(move, banned):
    assert position("K R B", banned="Y").play(0, move).banned == set(banned)


@pytest.mark.parametrize("both", [True, False])
@pytest.mark.parametrize(
    ("banned", "move"),
    [("R", "R@B1"), ("R", "A2-B1"), ("R", "A2=G"), ("R", "A3=R"), ("K", "A1-B2"), ("W", "W@B1")],
)
def test_a_banned_colour_is_not_placed_slid_taken_off_or_put_in(banned, move, both):
    game = position("K R B", banned=banned, swap_bans_both=both)
    assert refusal(game, move).rule is KodRefusal.COLOR_BANNED


def test_by_a_house_rule_a_swap_bans_only_the_colour_put_in():
    assert position("K R", swap_bans_both=False).play(0, "A2=G").banned == {Color.GREEN}


def test_the_ban_binds_the_next_move_only():
    assert play(kod(seats=3), "R@D5 B@D3 R@C4").board.supply(Color.RED) == 4


def test_the_forbidden_colour_on_a_card_restricts_no_move():
    assert "G@D5" in listed(kod(card="##/##/#. GREEN"))


def test_a_player_with_no_move_passes_which_counts_and_clears_the_ban():
    game = position(WALLED_IN, banned="RY")
    assert listed(game) == ["pass"]
    after = game.play(0, "pass")
    assert (after.board, after.banned) == (game.board, set())
    assert (after.move_count, after.to_move) == (1, (1,))
