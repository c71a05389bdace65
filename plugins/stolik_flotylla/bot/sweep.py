"""How well a shot fits in with the later ones that will be needed to find every ship.

The likeliest cell is not always the best: shots that are spaced well leave no ship room to hide
sooner. Both measures here give each cell a number from 0 to 1.
"""

from functools import cache

import numpy as np

from stolik_flotylla.bot.berths import LENGTHS, Floats
from stolik_flotylla.bot.odds import Odds
from stolik_flotylla.rules import GRID

#: How strongly a lattice is preferred for each cell less that it has left to fire at.
_LATTICE_FOCUS = 1.2
#: A cell joins the plan as its gain passes this share of the best cell's chance.
_WORTHWHILE = 0.3
_PLANNING_ROUNDS = 4


def on_lattice(odds: Odds, size: int) -> Floats:
    """Whether each cell is on the lattice that would be quickest to finish for a ship of a size."""
    chances = (odds.lies * odds.of_size[size]) @ odds.covers
    lattices = _lattices(LENGTHS[size])
    work = lattices @ np.sqrt(chances / chances.max())
    liking = np.exp(_LATTICE_FOCUS * (work.min() - work))
    fit: Floats = liking @ lattices / liking.sum() * (chances > 0)
    return fit


def unique_gain(odds: Odds) -> Floats:
    """Each cell's chance of finding a ship that the other shots still to come would not find."""
    chances = odds.lies @ odds.covers
    lies = odds.lies / chances.max()
    gain: Floats = chances / chances.max()
    # How likely each cell is to be fired at later. It starts near one cell for each ship's length.
    planned = gain * (1.3 * odds.lies.sum() / chances.sum())
    for _round in range(_PLANNING_ROUNDS):
        spared = 1 - planned
        gain = (lies * np.exp(odds.covers @ np.log(spared))) @ odds.covers / spared
        wanted = np.minimum(np.maximum(0.5 + 2 * (gain - _WORTHWHILE), 0), 0.98)
        planned = (planned + wanted) / 2
    return gain


@cache
def _lattices(length: int) -> Floats:
    """Sets of diagonals, a ship's length apart. Each meets every berth of that length once."""
    row, column = np.divmod(np.arange(len(GRID.names)), GRID.size)
    diagonals = [(row + column) % length, (row - column) % length]
    return np.array([each == start for each in diagonals for start in range(length)], np.float32)
