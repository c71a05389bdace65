"""What holds for every level in Flotylla and Kod."""

import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

from stolik import EndReason, Level
from stolik.bots import choose_move
from stolik_flotylla.rules import Ending as FlotyllaEnding
from stolik_flotylla.rules import Flotylla, FlotyllaRules, SunkReport
from stolik_kod.bot.beliefs import forget
from stolik_kod.rules import STANDARD_DECK, Deck, Kod, KodRules
from stolik_kod.rules import Ending as KodEnding
from tests.games.bots.playing import (
    CUP,
    ELL,
    FLEET,
    SCATTERED_DECK,
    bot_move,
    kod,
    play_out,
    under_fire,
)

every_level = pytest.mark.parametrize("level", Level)


@pytest.mark.parametrize("report", SunkReport)
@pytest.mark.parametrize("may_touch", [True, False])
@pytest.mark.parametrize("levels", [("HARD", "HARD"), ("EASY", "MEDIUM")])
def test_bots_finish_flotylla_under_every_house_rule(report, may_touch, levels):
    rules = FlotyllaRules(
        sunk_report=report, ships_may_touch=may_touch, extra_shot_on_hit=not may_touch
    )
    game, _moves = play_out(Flotylla.deal(rules, first_seat=0), levels, seed=report)
    assert game.outcome.reason is FlotyllaEnding.FLEET_SUNK


@pytest.mark.parametrize(
    ("seats", "rules"),
    [
        (2, {"must_claim": True, "swap_bans_both": False}),
        (3, {"allow_mirror": True, "diagonals_spoil": True}),
        (4, {"must_claim": True, "deck": SCATTERED_DECK}),
        (2, {"deck": SCATTERED_DECK, "diagonals_spoil": True}),
        (4, {"deck": Deck("all dealt", STANDARD_DECK.cards[::4])}),
    ],
)
@every_level
def test_bots_finish_kod_under_every_house_rule_and_never_claim_falsely(level, seats, rules):
    start = Kod.deal(KodRules(move_limit=20, **rules), seats=seats, first_seat=1, rng=Random(1))
    game, _moves = play_out(start, [level, Level.MEDIUM, Level.EASY, Level.MEDIUM])
    assert game.outcome.reason in (KodEnding.CODE_MADE, EndReason.MOVE_LIMIT)
    assert not game.exits


@every_level
def test_a_shot_does_not_depend_on_the_hidden_fleet(level):
    shots = "A1 J10 A2 F6"
    one = under_fire(FLEET, shots)
    other = under_fire("fleet J1-J5 A1-A4 B9-D9 D3-D5 H7-H8", shots)
    for seed in range(5):
        assert bot_move(one, level, seed) == bot_move(other, level, seed)


@every_level
def test_a_fleet_does_not_depend_on_the_one_placed_before_it(level):
    start = Flotylla.deal(FlotyllaRules(), first_seat=0)
    fleets = {
        bot_move(start.play(0, fleet), level, history=[(0, fleet)])
        for fleet in (FLEET, "fleet J1-J5 A1-A4 B9-D9 D3-D5 H7-H8")
    }
    assert len(fleets) == 1


@every_level
def test_a_move_in_kod_does_not_depend_on_the_hidden_card(level):
    game, history = play_out(kod(), [Level.MEDIUM] * 2, most=8)
    others = [card for card in STANDARD_DECK.cards[::3] if card != ELL]
    moves = {bot_move(replace(game, cards=(ELL, card)), level, 0, history) for card in others}
    assert moves == {bot_move(replace(game, cards=(ELL, CUP)), level, 0, history)}


def test_a_fresh_process_would_choose_the_same_move():
    game, history = play_out(kod(), [Level.HARD, Level.MEDIUM], most=8)
    remembering = bot_move(game, Level.HARD, 0, history)
    forget()
    assert bot_move(game, Level.HARD, 0, history) == remembering


@pytest.mark.parametrize("game", [under_fire(FLEET), kod()], ids=["flotylla", "kod"])
@pytest.mark.parametrize("seat", [1, None])
def test_a_bot_refuses_a_view_that_is_not_to_move(game, seat):
    with pytest.raises(ValueError, match="to move"):
        choose_move(game, seat, Level.EASY, [], Random(0))


def test_loading_the_rules_does_not_load_numpy():
    script = "import sys, stolik.bots, stolik_flotylla, stolik_kod; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
