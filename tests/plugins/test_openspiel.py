"""A sample of OpenSpiel's games, one of each kind. `bench.openspiel` tries them all."""

import re
from random import Random

import pytest

from stolik.testing import check_game
from stolik_openspiel.catalogue import Unsupported, adapted, default_games
from tests.support.stack import ROOT

SAMPLE = "breakthrough pig goofspiel leduc_poker phantom_ttt tiny_hanabi tiny_bridge_4p matrix_pd"


@pytest.mark.parametrize("name", SAMPLE.split())
def test_it_passes_the_suite_of_every_game(name):
    assert "PLAYED_OUT" in check_game(adapted(name), games=4).endings


@pytest.mark.parametrize("name", ["backgammon", "chess", "hearts"])
def test_the_first_seat_starts(name):
    game = adapted(name)
    seats = game.seat_counts[0]
    for seed in range(8):
        start = game.deal(
            game.house_rules(), seats=seats, first_seat=seed % seats, rng=Random(seed)
        )
        assert start.to_move == (seed % seats,)


@pytest.mark.parametrize(("name", "why"), [("2048", "1 player"), ("tarok", "dice of its own")])
def test_a_game_that_cannot_be_served_says_why(name, why):
    with pytest.raises(Unsupported, match=why):
        adapted(name)


def test_the_adapter_names_no_game():
    source = "".join(file.read_text() for file in (ROOT / "plugins/stolik_openspiel").glob("*.py"))
    assert set(re.findall(r"\w+", source)) & set(default_games()) <= {"go"}
