"""The bots' fast picture of Kod agrees with the referee."""

from dataclasses import replace
from random import Random

import pytest

from stolik.grid import each
from stolik_kod.bot.goals import Goals
from stolik_kod.bot.positions import Positions
from stolik_kod.bot.turn import Turn
from stolik_kod.rules import (
    GRID,
    STANDARD_DECK,
    Board,
    Color,
    Kod,
    KodRules,
    legal_moves,
    make_move,
    placements,
)
from stolik_kod.rules.board import CODE_COLORS
from tests.games.bots.playing import SCATTERED_DECK, kod, winning_moves


def near_a_code(seed):
    """A standing code among other balls, knocked about by a random move or two."""
    rng = Random(seed)
    flags = {
        name: rng.random() < 0.5 for name in ("allow_mirror", "diagonals_spoil", "swap_bans_both")
    }
    rules = KodRules(deck=rng.choice([STANDARD_DECK, SCATTERED_DECK]), **flags)
    game = Kod.deal(rules, first_seat=0, rng=rng)
    card = game.cards[0]
    cells, border = rng.choice(placements(card, rules.allow_mirror, rules.diagonals_spoil))
    color = rng.choice([color for color in CODE_COLORS if color is not card.forbidden])
    code = ["K", color, color, *rng.choices([color, "W"], k=2)]
    box = [each for each in Color for _ball in range(each.in_the_box - code.count(each))]
    marks = dict(zip(rng.sample(list(each(cells)), 5), code, strict=True))
    clutter = rng.sample(box, rng.choice([0, 2, 8, 16, 22]))
    room = sorted(each(GRID.all & ~cells), key=lambda c: rng.random() - (border >> c & 1) / 4)
    marks |= dict(zip(room, clutter, strict=False))
    board = Board("".join(marks.get(cell, ".") for cell in range(49)))
    for _move in range(rng.choice([0, 1, 1, 2])):
        board, _ban = make_move(
            board, frozenset(), rng.choice(legal_moves(board, frozenset())), rules
        )
    if rng.random() < 0.4:
        start, end = rng.choice(list(each(cells))), rng.choice(list(each(GRID.all & ~board.taken)))
        board = board.put(end, board.at(start)).put(start, None)
    return replace(game, board=board, banned=frozenset(rng.sample(list(Color), rng.randrange(3))))


def test_every_move_leads_where_the_referee_says():
    for game in [*map(near_a_code, range(15)), kod(), kod(banned="K")]:
        turn = Turn.on(game.board, game.banned, game.rules)
        moves = [turn.move(index) for index in range(len(turn.after))]
        assert sorted(map(str, moves)) == sorted(map(str, legal_moves(game.board, game.banned)))
        for index, move in enumerate(moves):
            after = make_move(game.board, game.banned, move, game.rules)
            assert turn.after.index(Positions.of(*after)) == index


def test_a_player_with_no_other_move_passes_and_clears_the_ban():
    game = kod("K", banned="RYBGW")
    turn = Turn.on(game.board, game.banned, game.rules)
    assert str(turn.move(0)) == "pass"
    assert not turn.after.banned.any()


@pytest.mark.parametrize("batch", range(3))
def test_the_wins_in_one_are_those_that_the_referee_accepts(batch):
    winnable = 0
    for game in map(near_a_code, range(40 * batch, 40 * batch + 40)):
        turn = Turn.on(game.board, game.banned, game.rules)
        wins = {str(turn.move(index)) for index in turn.wins(Goals.of([game.cards[0]], game.rules))}
        assert wins == winning_moves(game), game.board.rows()
        winnable += bool(wins)
    assert 5 < winnable < 35


def test_a_card_can_win_exactly_when_some_move_wins_with_it():
    for game in map(near_a_code, range(800)):
        turn = Turn.on(game.board, game.banned, game.rules)
        goals = Goals.of([game.cards[0]], game.rules)
        assert goals.can_win(turn.before)[0, 0] == bool(len(turn.wins(goals))), game.board.rows()
