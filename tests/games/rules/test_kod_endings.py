"""Turns, going out, and the ways in which a game of Kod ends."""

from dataclasses import replace

import pytest

from stolik import EndReason, Exit, Outcome
from stolik_kod.rules import Ending
from tests.games.rules.positions import kod, play, position


def before_the_last_move(*, seats):
    """Seat 0 is to play move 20 of 20, and can make its code with `R@C2`."""
    game = position(". R R\nR K .", seats=seats, move_limit=20)
    return replace(game, moves_made=(19, *game.moves_made[1:]))


def shown(game, viewer):
    return [seat for seat, card in enumerate(game.view(viewer).cards) if card]


def test_turns_go_up_by_seat_and_wrap_around():
    game = kod(seats=3)
    turns = [play(game, moves).to_move for moves in ("R@D5", "R@D5 B@D3", "R@D5 B@D3 G@C4")]
    assert turns == [(1,), (2,), (0,)]


def test_a_player_sees_only_their_own_card_until_the_end():
    game = kod(seats=3)
    assert (shown(game, 1), shown(game, None)) == ([1], [])
    assert game.stop(EndReason.AGREEMENT).view(None).cards == game.cards


def test_a_false_claim_puts_the_player_out_and_shows_the_card_but_the_move_counts():
    honest, game = kod(seats=3).play(0, "R@D5"), kod(seats=3).play(0, "R@D5!")
    assert game == replace(honest, exits=(Exit(0, Ending.FALSE_CLAIM, after_move=1),))
    assert shown(game, None) == [0]


def test_a_seat_that_is_out_gets_no_turn():
    assert play(kod(seats=3), "R@D5! B@D3 G@C4").to_move == (1,)


@pytest.mark.parametrize("reason", [EndReason.RESIGNATION, EndReason.TIMEOUT])
def test_leaving_is_no_move_and_keeps_the_ban_and_the_secret(reason):
    before = kod(seats=3).play(0, "R@D5")
    game = before.drop_out([1], reason)
    assert game == replace(before, turn=2, exits=(Exit(1, reason, after_move=1),))
    assert shown(game, None) == []


def test_resigning_out_of_turn_leaves_the_turn_where_it_is():
    assert kod(seats=3).drop_out([1], EndReason.RESIGNATION).to_move == (0,)


def test_the_last_player_left_wins():
    game = kod(seats=3).drop_out([1], EndReason.RESIGNATION).play(0, "R@D5!")
    assert (game.outcome, game.points) == (Outcome(Ending.FALSE_CLAIM, 2), (0, 0, 2))


def test_the_move_limit_draws_the_game_and_not_a_move_sooner():
    game = before_the_last_move(seats=2)
    drawn = game.play(0, "B@A4")
    assert (drawn.outcome, drawn.points) == (Outcome(EndReason.MOVE_LIMIT), (1, 1))
    assert replace(game, moves_made=(18, 0)).play(0, "B@A4").outcome is None


def test_a_win_comes_before_the_move_limit():
    game = before_the_last_move(seats=2).play(0, "R@C2")
    assert game.outcome == Outcome(Ending.CODE_MADE, 0)


def test_the_last_player_left_comes_before_the_move_limit():
    game = before_the_last_move(seats=2).play(0, "B@A4!")
    assert game.outcome == Outcome(Ending.FALSE_CLAIM, 1)


def test_a_false_claim_on_the_last_move_loses_its_share_of_the_draw():
    game = before_the_last_move(seats=3).play(0, "B@A4!")
    assert (game.outcome, game.points) == (Outcome(EndReason.MOVE_LIMIT), (0, 1, 1))


def test_an_agreed_draw_scores_for_those_still_in():
    game = kod(seats=3).drop_out([1], EndReason.TIMEOUT).stop(EndReason.AGREEMENT)
    assert (game.outcome, game.points) == (Outcome(EndReason.AGREEMENT), (1, 0, 1))


@pytest.mark.parametrize(("absent", "points"), [([0], (0, 2)), ([0, 1], (0, 0))])
def test_whoever_forfeits_scores_nothing(absent, points):
    assert kod().drop_out(absent, EndReason.FORFEIT).points == points
