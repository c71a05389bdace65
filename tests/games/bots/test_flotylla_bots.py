"""How each level shoots and places. The arena measures how well."""

from random import Random
from statistics import fmean

import pytest

from stolik import Level
from stolik.grid import each
from stolik_flotylla.bot.berths import BORDER
from stolik_flotylla.bot.evidence import Evidence
from stolik_flotylla.bot.odds import NO_HABIT, odds
from stolik_flotylla.bot.shooting import EXPECTED_HABITS
from stolik_flotylla.rules import Flotylla, FlotyllaRules, PlaceFleet, random_fleet
from tests.games.bots.playing import FLEET, bot_move, fire, under_fire


def shots_to_sink(fleet, level, seed=0):
    game, shots = under_fire(str(fleet)), []
    while not game.outcome:
        shots.append(str(bot_move(game, level, f"{seed} {len(shots)}")))
        game = fire(game, shots[-1])
    return shots


def test_each_level_needs_fewer_shots_than_the_one_below():
    fleets = [PlaceFleet(random_fleet(Random(seed))) for seed in range(25)]
    easy, medium, hard = (
        fmean(len(shots_to_sink(fleet, level, seed)) for seed, fleet in enumerate(fleets))
        for level in Level
    )
    assert hard < 48
    assert hard + 2 < medium < easy - 5 < 70


@pytest.mark.parametrize("level", Level)
def test_every_level_fires_next_to_a_fresh_hit(level):
    game = under_fire(FLEET, "J10 E2")
    assert {str(bot_move(game, level, seed)) for seed in range(20)} <= {"D2", "F2", "E1", "E3"}


@pytest.mark.parametrize("level", Level)
def test_every_level_goes_back_to_a_ship_that_it_hit_while_sinking_another(level):
    game = under_fire("fleet A1-A5 C1-C4 E4-G4 J1-J3 E5-F5", "E4 E3 D4 E5 D5 E6 F5")
    assert str(bot_move(game, level)) in ("F4", "G4")


def test_hard_has_no_one_opening():
    openings = set()
    for seed in range(12):
        game, shots = under_fire("fleet A1-A5 J1-J4 A8-A10 J8-J10 E1-F1"), ()
        for number in range(4):
            shots += (bot_move(game, Level.HARD, f"{seed} {number}"),)
            game = fire(game, shots[-1])
        openings.add(shots)
    assert len(openings) >= 5


def test_hard_turns_to_the_border_sooner_once_it_has_found_ships_only_there():
    fleet = "fleet A2-A6 C10-F10 J5-J7 D1-F1 I1-J1"
    misses, hits = "E5 F6 D4 G7 C3 H8 E7 F4", "A2 A3 A4 A5 A6 C10 D10 E10 F10 J5 J6 J7"
    game = under_fire(fleet, f"{misses} {hits}")
    evidence = Evidence.seen_in(game.view(0))

    def at_border(habits):
        chances = odds(evidence, habits).hit
        return chances[list(each(BORDER))].sum() / chances.sum()

    assert at_border(EXPECTED_HABITS) > at_border(NO_HABIT) + 0.1


def test_hard_places_more_ships_at_the_border_than_chance_would_but_not_all():
    start = Flotylla.deal(FlotyllaRules(), first_seat=0)

    def at_border(level):
        fleets = [bot_move(start, level, seed).fleet for seed in range(200)]
        return fmean(bool(ship.cells & BORDER) for fleet in fleets for ship in fleet)

    assert at_border(Level.MEDIUM) + 0.1 < at_border(Level.HARD) < 0.75
