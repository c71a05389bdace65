"""What is in people's databases: a change that breaks these literals needs a new format."""

import pytest

from stolik import EndReason
from stolik_flotylla import Flotylla
from stolik_flotylla.rules import FlotyllaRules, SunkReport
from stolik_kod import Kod
from stolik_kod.rules import Deck, KodRules
from tests.games.rules.positions import battle, flotylla, play, position

STORED = [
    (
        flotylla(first_seat=1),
        {
            "format": 1,
            "first_seat": 1,
            "turn": 1,
            "moves_made": [0, 0],
            "exits": [],
            "outcome": None,
            "fleets": [None, None],
            "shots": ["", ""],
        },
    ),
    (
        play(battle(sunk_report=SunkReport.SHIP), "I8 J1 J8"),
        {
            "format": 1,
            "first_seat": 0,
            "turn": 1,
            "moves_made": [3, 2],
            "exits": [],
            "outcome": None,
            "fleets": [
                "fleet A1-A5 C1-C4 E1-E3 G1-G3 I1-I2",
                "fleet A10-E10 A8-D8 A6-C6 H10-J10 I8-J8",
            ],
            "shots": ["J1:MISS", "I8:HIT J8:SUNK:CUTTER"],
        },
    ),
    (
        position(".RR\nRK.\n.B.", seats=3).drop_out([1], EndReason.TIMEOUT).play(0, "C2=W"),
        {
            "format": 1,
            "first_seat": 0,
            "turn": 0,
            "moves_made": [1, 0, 0],
            "exits": [[1, "TIMEOUT", 0]],
            "outcome": ["CODE_MADE", 0],
            "cards": [".##/##./.#. GREEN", ".#../#### RED", "#.#/### RED"],
            "board": [".RR....", "RK.....", ".W.....", *["......."] * 4],
            "banned": "BW",
            "winning_cells": ["A2", "A3", "B1", "B2", "C2"],
        },
    ),
]


@pytest.mark.parametrize(("game", "stored"), STORED)
def test_a_game_is_stored_like_this(game, stored):
    assert game.dump() == stored
    assert type(game).load(game.rules, stored) == game


def test_the_house_rules_of_flotylla_are_stored_like_this():
    stored = {"ships_may_touch": True, "extra_shot_on_hit": False, "sunk_report": "PLAIN"}
    assert FlotyllaRules().dump() == stored
    assert FlotyllaRules.load(stored) == FlotyllaRules()


def test_the_house_rules_of_kod_are_stored_with_a_copy_of_the_deck():
    cards = "##### RED\n##### YELLOW\n##### BLUE\n##.#/##.. GREEN"
    rules = KodRules(deck=Deck.parse("mine", cards))
    stored = {
        "must_claim": False,
        "allow_mirror": False,
        "diagonals_spoil": False,
        "swap_bans_both": True,
        "move_limit": 300,
        "deck": {"name": "mine", "cards": cards},
    }
    assert rules.dump() == stored
    assert KodRules.load(stored) == rules


@pytest.mark.parametrize("kind", [Flotylla, Kod])
def test_a_state_from_a_later_version_is_not_guessed_at(kind):
    with pytest.raises(ValueError, match="format 2 needs a newer version"):
        kind.load(kind.house_rules(), {"format": 2})
