"""When a code stands, and which move makes it. Seat 0 holds `.##/##./.#.`, not green."""

import pytest

from stolik import Outcome
from stolik_kod.rules import GRID, Ending, standing_codes
from tests.games.rules.positions import position

WON = Outcome(Ending.CODE_MADE, 0)

STANDING = """
    . R R
    R K .
    . R .
"""
ONE_SHORT = """
    . R R
    R K .
    . . .
"""


def stands(drawing, **options):
    game = position(drawing.replace("/", "\n"), **options)
    return bool(standing_codes(game.board, game.cards[0], game.rules))


@pytest.mark.parametrize("drawing", [".RR/RK./.R.", ".R./RKR/..R", ".R./.KR/RR.", "R../RKR/.R."])
def test_a_code_stands_however_it_is_turned(drawing):
    assert stands(drawing)


def test_a_mirror_image_counts_only_by_a_house_rule():
    mirrored = """
        R R .
        . K R
        . R .
    """
    assert not stands(mirrored)
    assert stands(mirrored, allow_mirror=True)
    assert stands(STANDING, allow_mirror=True)


@pytest.mark.parametrize("drawing", [".KR/RR./.R.", ".RK/RR./.R.", ".RR/KR./.R.", ".RR/RR./.K."])
def test_the_black_ball_may_be_on_any_of_the_five_cells(drawing):
    assert stands(drawing)


def test_there_is_no_code_without_the_black_ball():
    assert not stands(STANDING.replace("K", "R") + "K")


def test_there_is_no_code_in_two_colours():
    assert not stands(STANDING.replace("R", "B", 1))


def test_a_code_is_of_any_colour_but_the_forbidden_one():
    assert [color for color in "RYBG" if stands(STANDING.replace("R", color))] == ["R", "Y", "B"]


@pytest.mark.parametrize("greys", [1, 2])
def test_grey_stands_in_for_any_colour_but_the_forbidden_one(greys):
    drawing = STANDING.replace("R", "W", greys)
    assert stands(drawing)
    assert not stands(drawing.replace("R", "G"))


@pytest.mark.parametrize("drawing", [".RRR/RK../.R..", ".RKR/RR../.R..", ".RWR/RK../.R.."])
def test_a_ball_of_the_same_colour_beside_any_of_the_five_cells_spoils_it(drawing):
    assert not stands(drawing)


def test_grey_and_other_colours_beside_a_code_do_no_harm():
    assert stands("""
        W R R B
        R K W .
        G R Y .
    """)


def test_a_ball_at_a_corner_spoils_a_code_only_by_a_house_rule():
    drawing = """
        . R R .
        R K . R
        . R . .
    """
    assert stands(drawing)
    assert not stands(drawing, diagonals_spoil=True)


def test_a_ball_at_the_far_edge_does_not_spoil_a_code():
    assert stands(".RR...R/RK....R/.R.....", diagonals_spoil=True)


def test_a_ball_in_the_gap_of_a_scattered_pattern_spoils_it_only_if_it_has_its_colour():
    card = "##.#/##.. GREEN"
    assert stands("RRBR/RK..", card=card)
    assert not stands("RRRR/RK..", card=card)


@pytest.mark.parametrize(
    ("drawing", "move"),
    [
        pytest.param(".RR/RK./...", "R@C2", id="placing the last ball"),
        pytest.param(".RR/RK./...", "W@C2", id="placing a grey ball"),
        pytest.param(".RR/RK./...R", "C4-C2", id="sliding the last ball in"),
        pytest.param(".RK/RR./.B.", "C2=R", id="swapping the last ball in"),
        pytest.param(".R.K/RR../.R..", "A4-A3", id="sliding the black ball in"),
        pytest.param(".RRR.B/RK./.R.", "A4-A5", id="sliding a spoiler away"),
        pytest.param(".RRR/RK./.R.", "A4=B", id="swapping a spoiler away"),
    ],
)
def test_any_kind_of_move_can_make_a_code(drawing, move):
    game = position(drawing.replace("/", "\n")).play(0, move)
    assert (game.outcome, game.points) == (WON, (2, 0))
    assert GRID.names_of(game.view(None).winning_cells) == ["A2", "A3", "B1", "B2", "C2"]


def test_a_code_that_another_player_made_wins_nothing():
    game = position(ONE_SHORT).play(0, "B@A4").play(1, "R@C2")
    assert standing_codes(game.board, game.cards[0], game.rules)
    assert game.outcome is None


@pytest.mark.parametrize("move", ["B@A4", "A2=W", "C2=R"])
def test_an_unrelated_move_or_a_swap_with_grey_inside_a_standing_code_makes_nothing(move):
    game = position("""
        . R R
        R K .
        . W .
    """)
    assert game.play(0, move).outcome is None
    assert game.play(0, f"{move}!").outcome == Outcome(Ending.FALSE_CLAIM, 1)


def test_a_code_that_already_stands_is_made_again_on_other_cells():
    drawing = """
        . R W
        R K .
        . R .
    """
    assert stands(drawing)
    game = position(drawing, allow_mirror=True).play(0, "W@C3")
    assert game.outcome == WON
    assert GRID.names_of(game.winning_cells) == ["A2", "B1", "B2", "C2", "C3"]


def test_by_a_house_rule_only_a_claim_wins():
    game = position(ONE_SHORT, must_claim=True)
    assert game.play(0, "R@C2").outcome is None
    assert game.play(0, "R@C2!").outcome == WON


def test_a_claim_that_was_forgotten_cannot_be_made_later():
    game = position(ONE_SHORT, must_claim=True).play(0, "R@C2").play(1, "B@A4")
    assert game.play(0, "Y@A5!").outcome == Outcome(Ending.FALSE_CLAIM, 1)
