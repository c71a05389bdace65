"""Where each level fires."""

from random import Random

import numpy as np

from stolik import Level
from stolik.grid import Cell, Cells, cells_of, each
from stolik_flotylla.bot.berths import Floats, as_rows
from stolik_flotylla.bot.evidence import Evidence
from stolik_flotylla.bot.odds import Habit, Habits, odds
from stolik_flotylla.bot.sweep import on_lattice, unique_gain
from stolik_flotylla.rules import GRID, ShotResult

#: HARD expects a random fleet, until what it finds suggests one that hugs the border.
EXPECTED_HABITS: Habits = (Habit(share=0.992), Habit(share=0.008, side_bias=2, along_bias=8))

#: What the lattice and the unique gain add to a cell's chance, when the best chance counts as 1.
#: They matter most while no ship is wounded and several are still to be found.
SEARCHING, OTHERWISE = (0.7, 1.5), (0.1, 0.5)
#: Cells with less than this share of the best chance are never fired at.
LONG_SHOT = 0.3
#: Scores this close are a toss-up, so that nobody can learn the order of the shots.
TOSS_UP = 0.01

_WHITE = cells_of(cell for cell in each(GRID.all) if sum(divmod(cell, GRID.size)) % 2)


def aim(level: Level, evidence: Evidence, rng: Random) -> Cell:
    if level is Level.HARD:
        return plan_shot(evidence, rng)
    return _follow_the_line(evidence, rng) if level is Level.MEDIUM else _fire_around(evidence, rng)


def plan_shot(evidence: Evidence, rng: Random, habits: Habits = EXPECTED_HABITS) -> Cell:
    chances = odds(evidence, habits)
    scores = shares = chances.hit / chances.hit.max()
    unhit = chances.unhit
    if unhit.max() > 0.5 and chances.hit.max() < 0.9999:
        searching = chances.wounded < 0.5 and unhit.sum() > 1.5
        lattice, gain = SEARCHING if searching else OTHERWISE
        smallest = np.flatnonzero(unhit > 0.5)[-1]
        scores = shares + lattice * on_lattice(chances, smallest) + gain * unique_gain(chances)
    return best_cell(scores * (shares > LONG_SHOT), rng)


def _follow_the_line(evidence: Evidence, rng: Random) -> Cell:
    """Fire at random on one colour of a chessboard, and where a wounded ship may well go on."""
    chances = odds(evidence)
    if chances.wounded > 0.5:
        beside_hits = chances.hit_wounded * as_rows([GRID.beside(evidence.hits)])[0]
        return best_cell(beside_hits / beside_hits.max(), rng, toss_up=0.8)
    unfired = GRID.all & ~evidence.fired
    if not evidence.shots:
        return _any(unfired, rng)
    color = _WHITE if _WHITE >> evidence.shots[0].cell & 1 else ~_WHITE
    return _any(unfired & color or unfired, rng)


def _fire_around(evidence: Evidence, rng: Random) -> Cell:
    """Fire on every side of every hit, the latest first, and otherwise at random."""
    unfired = GRID.all & ~evidence.fired
    for shot in reversed(evidence.shots):
        if shot.result is ShotResult.HIT and (sides := GRID.beside(1 << shot.cell) & unfired):
            return _any(sides, rng)
    return _any(unfired, rng)


def _any(cells: Cells, rng: Random) -> Cell:
    return rng.choice(list(each(cells)))


def best_cell(scores: Floats, rng: Random, *, toss_up: float = TOSS_UP) -> Cell:
    return int(rng.choice(np.flatnonzero(scores >= scores.max() - toss_up).tolist()))
