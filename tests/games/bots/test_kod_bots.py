"""How each level plays Kod. The arena measures how well."""

from dataclasses import replace
from random import Random

import pytest

from stolik import EndReason, Level
from stolik_kod.bot.beliefs import Beliefs
from stolik_kod.rules import STANDARD_DECK, Card, Kod, KodRules
from tests.games.bots.playing import CUP, ELL, bot_move, kod, play_out, winning_moves

THOUGHTFUL = pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD])

ONE_SHORT = """
    R . . .
    R K R .
"""


@THOUGHTFUL
@pytest.mark.parametrize("must_claim", [False, True])
@pytest.mark.parametrize("banned", ["", "R"])
def test_a_win_in_one_is_taken_and_claimed_if_it_must_be(level, must_claim, banned):
    game = kod(ONE_SHORT, banned=banned, must_claim=must_claim)
    for seed in range(5):
        assert game.play(0, bot_move(game, level, seed)).outcome.winner == 0


@pytest.mark.parametrize("level", Level)
def test_a_code_that_already_stands_leads_to_no_false_claim(level):
    game = kod("R . . . \n R K R R", must_claim=True)
    assert not any(game.play(0, bot_move(game, level, seed)).exits for seed in range(5))


def test_easy_usually_takes_a_win_but_sometimes_slips():
    game = kod(ONE_SHORT)
    wins = sum(bool(game.play(0, bot_move(game, Level.EASY, s)).outcome) for s in range(50))
    assert 30 < wins < 50


@THOUGHTFUL
def test_a_threat_is_answered_whatever_card_may_be_behind_it(level):
    game = kod(ONE_SHORT, cards=(CUP, ELL), banned="R")
    after = game.play(0, bot_move(game, level))
    for card in set(STANDARD_DECK.cards) - {CUP}:
        assert not winning_moves(replace(after, cards=(CUP, card)))


def test_hard_finds_the_threat_that_the_ban_makes_unstoppable():
    game = kod(
        """
        . . Y K Y . .
        . R Y G Y R .
        . . B Y W . .
        . . . . . . .
        . B . B . . .
        . . B B . . .
        """,
        banned="R",
    )
    threat = game.play(0, bot_move(game, Level.HARD))

    def loses_whatever_it_plays(game):
        afters = (game.play(1, reply) for reply in game.view(1).legal_moves())
        return all(not after.outcome and bot_wins_at_once(after) for after in afters)

    assert loses_whatever_it_plays(threat)
    assert not loses_whatever_it_plays(replace(threat, banned=frozenset()))


def bot_wins_at_once(game):
    return game.play(game.turn, bot_move(game, Level.MEDIUM)).outcome is not None


def test_hard_reads_a_careful_players_card_from_their_moves():
    right = 0
    for seed in range(6):
        start = Kod.deal(KodRules(), first_seat=0, rng=Random(seed))
        game, history = play_out(start, [Level.MEDIUM] * 2, seed, most=24)
        game = replace(game, outcome=None, turn=0)
        unseen = [card for card in STANDARD_DECK.cards if card != game.cards[0]]
        beliefs = Beliefs.formed(game.view(0), history, game.cards[0], unseen)
        right += unseen[beliefs.opponents[0].argmax() - 1] == game.cards[1]
    assert right >= 4


@pytest.mark.parametrize(("better", "worse"), [("MEDIUM", "EASY"), ("HARD", "MEDIUM")])
def test_each_level_beats_the_one_below(better, worse):
    winners = []
    for seed in range(8):
        start = Kod.deal(KodRules(move_limit=60), first_seat=seed % 2, rng=Random(seed))
        winners.append(play_out(start, [better, worse], seed)[0].outcome.winner)
    assert winners.count(0) >= winners.count(1) + 3


@pytest.mark.parametrize("level", Level)
def test_bots_play_on_after_a_false_claim_and_a_resignation(level):
    cards = ELL, CUP, Card.parse("##/##/#. BLUE"), Card.parse("...#/#### GREEN")
    history = [(0, "R@D5"), (1, "G@D3!")]
    game = kod(cards=cards, move_limit=20).replay(history)
    game, history = play_out(game, [level] * 4, history=history, most=1)
    game, history = play_out(game.drop_out([3], EndReason.RESIGNATION), [level] * 4, 0, history)
    assert game.outcome
    assert game.still_in == (0, 2)
