"""The chance of a hit, against plain counts of fleets."""

from collections import Counter
from itertools import product
from random import Random

import numpy as np
import pytest

from stolik.grid import each
from stolik_flotylla.bot.census import census
from stolik_flotylla.bot.evidence import Evidence
from stolik_flotylla.bot.odds import odds
from stolik_flotylla.rules import GRID, ShipKind, SunkReport, berths
from tests.games.bots.playing import FLEET, under_fire

#: The cutter lies on E4 and E5, end to end with the frigate on E1 to E3.
TOUCHING = "fleet A1-A5 C1-C4 E1-E3 G1-G3 E4-E5"


def chances(game, **options):
    return dict(zip(GRID.names, odds(Evidence.seen_in(game.view(0)), **options).hit, strict=True))


def counted(game):
    return dict(zip(GRID.names, census(Evidence.seen_in(game.view(0))), strict=True))


def drawn_at_random(game, draws=1_000_000):
    """The share of fleets with a ship on each cell, among those that avoid every shot."""
    rng, fired = np.random.default_rng(0), game.view(0).boards[1].fired
    grow = (lambda cells: 0) if game.rules.ships_may_touch else GRID.around
    ships = [[ship.cells for ship in berths(kind) if not ship.cells & fired] for kind in ShipKind]
    picks = [rng.integers(len(options), size=draws) for options in ships]
    legal = np.ones(draws, bool)
    for one in range(5):
        for other in range(one):
            zones = [cells | grow(cells) for cells in ships[one]]
            fit = np.array([[not zone & cells for cells in ships[other]] for zone in zones])
            legal &= fit[picks[one], picks[other]]
    share = np.zeros(100)
    for options, picked in zip(ships, picks, strict=True):
        for index, times in enumerate(np.bincount(picked[legal])):
            share[list(each(options[index]))] += times / legal.sum()
    return share


@pytest.mark.parametrize("may_touch", [True, False])
@pytest.mark.parametrize("misses", ["", "E5 F6 D7 G4 C8 H3 B6 J7 H9 F9 D10 F1 B2 I5"])
def test_the_odds_are_those_of_fleets_drawn_at_random(may_touch, misses):
    game = under_fire(FLEET, misses, ships_may_touch=may_touch)
    truth = dict(zip(GRID.names, drawn_at_random(game), strict=True))
    assert counted(game) == pytest.approx(truth, abs=0.01)
    assert chances(game) == pytest.approx(truth, abs=0.015 if may_touch else 0.05)


@pytest.mark.parametrize("report", SunkReport)
def test_late_in_a_game_the_odds_are_those_of_all_fleets_that_answer_alike(report):
    left = {*GRID.names[40:43], "D3", "F3", "D4", "F4", "E6", "E7", "G4", "H4", "I4", "I5", "I6"}
    shots = [cell for cell in GRID.names if cell not in left | {"E4", "E5"}] + ["E3", "E4", "E5"]
    game = under_fire(TOUCHING, " ".join(shots), sunk_report=report)
    board = game.view(0).boards[1]
    hits = sum(ship.cells for ship in game.fleets[1]) & board.fired
    options = [[s for s in berths(kind) if not s.cells & board.fired & ~hits] for kind in ShipKind]
    cells, fleets = Counter(), 0
    for fleet in product(*options):
        taken = sum(ship.cells for ship in fleet)
        if taken.bit_count() == 17 and taken & board.fired == hits:
            rival = under_fire(
                f"fleet {' '.join(map(str, fleet))}", " ".join(shots), sunk_report=report
            )
            if rival.view(0) == game.view(0):
                fleets += 1
                cells.update(GRID.names_of(taken & ~board.fired))
    truth = {cell: cells[cell] / fleets for cell in GRID.names}
    assert chances(game) == pytest.approx(truth, abs=1e-3)
    assert counted(game) == pytest.approx(truth, abs=0.01)


def test_the_quick_odds_and_the_count_agree_on_a_wounded_ship():
    game = under_fire(TOUCHING, "F6 D3 F3 E3 E4 E5 C2")
    assert chances(game, detail=2000) == pytest.approx(counted(game), abs=0.02)


def test_a_plain_sunk_leaves_open_which_ship_sank():
    shots = "D3 F3 E3 E4 E5"
    assert 0.1 < chances(under_fire(TOUCHING, shots))["E2"] < 0.9
    assert chances(under_fire(TOUCHING, shots, sunk_report=SunkReport.SHIP))["E2"] == pytest.approx(
        1
    )


def test_where_ships_may_not_touch_nothing_lies_around_a_wreck():
    heat = chances(under_fire(FLEET, "I1 I2", ships_may_touch=False))
    assert {heat[cell] for cell in ["H1", "H2", "H3", "I3", "J1", "J2", "J3"]} == {0}


def test_a_sample_of_the_explanations_gives_much_the_same_odds():
    game = under_fire(FLEET, "A3 C2 G2")
    assert chances(game, detail=1000) == pytest.approx(chances(game, detail=10**6), abs=0.06)


@pytest.mark.parametrize("seed", range(3))
def test_the_odds_hold_up_when_a_whole_clump_is_hit_in_any_order(seed):
    clump = "fleet A1-A5 B1-B4 C1-C3 D1-D3 C4-D4"
    cells = GRID.names_of(sum(ship.cells for ship in under_fire(clump).fleets[1]))
    Random(seed).shuffle(cells)
    for hits in range(17):
        heat = chances(under_fire(clump, " ".join(cells[:hits])))
        assert sum(heat.values()) == pytest.approx(17 - hits, abs=1e-3)
