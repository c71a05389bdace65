"""Kod's move generator, code matcher and verdicts, against the slow version."""

from collections import Counter
from dataclasses import replace
from random import Random

from stolik import Outcome
from stolik_kod.rules import GRID, STANDARD_DECK, Ending, standing_codes
from tests.games.rules import slow_kod
from tests.games.rules.flotylla_and_kod_games import SCATTERED_DECK
from tests.games.rules.positions import listed, position

CARDS = [*STANDARD_DECK.cards, *SCATTERED_DECK.cards]


def crowded_board(rng, card):
    """The card's pattern, perhaps mirrored or in its forbidden colour, among other balls."""
    shape = rng.choice(slow_kod.turnings(slow_kod.read(card.pattern), allow_mirror=True))
    rows, columns = zip(*shape, strict=True)
    down, right = (rng.randrange(-min(axis), 7 - max(axis)) for axis in (rows, columns))
    color = rng.choice("RYBG")
    balls = ["K", *rng.sample([*color * 5, "W", "W"], 4)]
    rng.shuffle(balls)
    board = {(r + down, c + right): ball for (r, c), ball in zip(sorted(shape), balls, strict=True)}
    spare = list((slow_kod.BOX - Counter(balls)).elements())
    for ball in rng.sample(spare, rng.randint(0, len(spare))):
        near = {cell for taken in board for cell in slow_kod.around(taken)}
        free = [cell for cell in slow_kod.CELLS if cell not in board]
        board[rng.choice([c for c in free if c in near] if rng.random() < 0.7 else free)] = ball
    return board


def set_up(board, card, **options):
    rows = ["".join(board.get((r, c), ".") for c in range(7)) for r in range(7)]
    return position("\n".join(rows), card=str(card), **options)


def slow_codes(board, card, options):
    codes = slow_kod.codes(board, slow_kod.read(card.pattern), card.forbidden.value, **options)
    return {frozenset(map(slow_kod.name, cells)) for cells in codes}


def matching_rules(rng):
    return {"allow_mirror": rng.random() < 0.5, "diagonals_spoil": rng.random() < 0.5}


def test_the_same_moves_are_legal_and_leave_the_same_board_and_ban():
    rng = Random(1)
    for _ in range(100):
        card, both = rng.choice(CARDS), rng.random() < 0.5
        board, banned = crowded_board(rng, card), rng.sample("RYBGWK", rng.randrange(3))
        game = set_up(board, card, banned=banned, swap_bans_both=both)
        expected = slow_kod.moves(board, banned, swap_bans_both=both)
        assert sorted(listed(game)) == sorted(expected)
        for move in rng.choices(sorted(expected), k=10):
            after = game.play(0, move)
            assert (slow_kod.read(after.board.rows()), after.banned) == expected[move]


def test_codes_stand_on_the_same_cells():
    rng, standing = Random(2), Counter()
    for card in CARDS * 40:
        board, options = crowded_board(rng, card), matching_rules(rng)
        game = set_up(board, card, **options)
        found = standing_codes(game.board, card, game.rules)
        assert {frozenset(GRID.names_of(c)) for c in found} == slow_codes(board, card, options)
        standing[card, bool(found)] += 1
    assert all(standing[card, stands] >= 3 for card in CARDS for stands in (True, False))


def test_the_same_moves_win():
    rng, wins, idle = Random(3), Counter(), 0
    for card in CARDS * 10:
        options = matching_rules(rng)
        # One move back from a board with the pattern on it, so that a move can bring it back.
        goal = crowded_board(rng, card)
        steps = slow_kod.moves(goal, "")
        kind = rng.choice("@-=")
        lifted = rng.choice([cell for cell in goal if goal[cell] != "K"])
        fewer = {cell: ball for cell, ball in goal.items() if cell != lifted}
        board = rng.choice([after for m, (after, _) in steps.items() if kind in m] or [goal])
        board = fewer if kind == "@" else board
        game, before = set_up(board, card, **options), slow_codes(board, card, options)
        moves = {move: after for move, (after, _ban) in slow_kod.moves(board, "").items()}
        for move in [*(m for m in moves if moves[m] == goal), *rng.sample(sorted(moves), 2)]:
            now = slow_codes(moves[move], card, options)
            quiet, claimed = game.play(0, move), game.play(0, f"{move}!")
            if now - before:
                assert quiet == claimed
                assert quiet.outcome == Outcome(Ending.CODE_MADE, 0)
                assert frozenset(GRID.names_of(quiet.winning_cells)) in now - before
                wins[type(game.parse(move))] += 1
            else:
                assert quiet == replace(claimed, exits=(), outcome=None, turn=1)
                assert claimed.outcome == Outcome(Ending.FALSE_CLAIM, 1)
                idle += bool(now)
    assert len(wins) == 3
    assert min(*wins.values(), idle) >= 3
