"""The bots of a game that brings none, and the dice."""

from dataclasses import replace
from hashlib import sha256
from random import Random

import pytest

from stolik import Chance, Level
from stolik.arena import Matchup
from stolik.bots import BotKind, bot_kind, choose_move
from tests.plugins.installing import CLOSE_CALL, FOUR_IN_A_ROW, PARTY_GAMES, load


def dealt(kind, seed=0):
    return kind.deal(kind.house_rules(), seats=2, first_seat=0, rng=Random(seed))


@pytest.mark.parametrize(("moves", "best"), [("121212", "1"), ("72737", "7")])
def test_hard_takes_a_win_and_stops_one(tmp_path, moves, best):
    game = dealt(load(tmp_path, FOUR_IN_A_ROW, "FourInARow"))
    for move in moves:
        game = game.play(game.turn, move)
    assert choose_move(game, game.turn, Level.HARD, [], Random(0)) == best


def test_medium_beats_random_play(tmp_path):
    game = load(tmp_path, FOUR_IN_A_ROW, "FourInARow")
    table = Matchup(game=game, rules=game.house_rules(), level="MEDIUM", against="RANDOM", games=8)
    assert [table.play(number).result for number in range(8)].count("WON") >= 7


def test_a_move_depends_neither_on_secrets_nor_on_the_dice_to_come(tmp_path):
    for seed in range(5):
        game = dealt(load(tmp_path, CLOSE_CALL, "CloseCall"), seed)
        other = replace(game.guess(0, Random(seed)), seed="another")
        assert (other.hands[1], other.deck) != (game.hands[1], game.deck)
        moves = {choose_move(each, 0, Level.EASY, [], Random(1)) for each in (game, other)}
        assert len(moves) == 1


def test_a_search_stops_when_its_time_is_up(tmp_path):
    game, ticks = dealt(load(tmp_path, FOUR_IN_A_ROW, "FourInARow")), iter(range(10))
    move = choose_move(game, 0, Level.HARD, [], Random(0), lambda: next(ticks) / 10 * 2)
    assert move in game.legal_moves(0)


def test_bots_are_labelled_by_how_they_play(tmp_path):
    games = [(FOUR_IN_A_ROW, "FourInARow"), (CLOSE_CALL, "CloseCall"), (PARTY_GAMES, "Hands")]
    kinds = [bot_kind(load(tmp_path, *game)) for game in games]
    assert kinds == [BotKind.SEARCH, BotKind.SEARCH, BotKind.RANDOM]


def test_dice_are_as_the_guide_says():
    bits = (sha256(f"abc 7 {n}".encode()).digest()[0] >> 5 for n in range(1000))
    faces, chance = (face + 1 for face in bits if face < 6), Chance("abc", 7)
    assert [chance.roll() for _ in range(50)] == [next(faces) for _ in range(50)]


def test_stored_seeds_keep_dealing_the_same():
    chance, cards = Chance("abc", 0), list(range(10))
    chance.shuffle(cards)
    drawn = (cards, chance.sample(range(50), 3), chance.choices("abc", (1, 2, 3), k=4))
    assert drawn == ([7, 8, 2, 4, 3, 9, 0, 5, 6, 1], [7, 40, 25], ["c", "b", "c", "c"])
