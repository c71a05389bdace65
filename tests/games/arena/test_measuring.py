"""The fleets that the arena draws, and the figures that it reports."""

from random import Random

import pytest

from stolik.arena import figures
from stolik_flotylla.arena.placings import Placing, draw_fleet
from stolik_flotylla.rules import GRID, FlotyllaRules
from stolik_flotylla.rules.fleet import check_fleet


@pytest.mark.parametrize("placing", Placing)
@pytest.mark.parametrize("may_touch", [True, False])
def test_every_placing_gives_legal_and_varied_fleets(placing, may_touch):
    rules = FlotyllaRules(ships_may_touch=may_touch)
    fleets = {draw_fleet(placing, rules, Random(seed)) for seed in range(5)}
    assert len(fleets) == 5
    for fleet in fleets:
        check_fleet(fleet, may_touch=may_touch)


def test_a_fleet_along_the_edges_has_no_cell_inside():
    fleet = draw_fleet(Placing.ALONG_EDGES, FlotyllaRules(), Random(0))
    cells = GRID.names_of(sum(ship.cells for ship in fleet))
    assert all(cell[0] in "AJ" or cell[1:] in ("1", "10") for cell in cells)


def test_in_a_clump_every_ship_touches_another():
    fleet = draw_fleet(Placing.CLUMPED, FlotyllaRules(), Random(0))
    assert all(GRID.beside(ship.cells) & sum(other.cells for other in fleet) for ship in fleet)


@pytest.mark.parametrize(
    ("count", "total", "text"),
    [
        (50, 100, "50 (50.0%, from 40.4% to 59.6%)"),
        (0, 10, "0 (0.0%, from 0.0% to 27.8%)"),
        (10, 10, "10 (100.0%, from 72.2% to 100.0%)"),
    ],
)
def test_a_share_has_wilsons_interval(count, total, text):
    assert figures.share(count, total) == text


def test_a_few_games_get_no_interval():
    assert figures.mean([40, 50]) == "45.00 (too few games for an interval)"
