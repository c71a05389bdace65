"""Where the ships probably are, over all the fleets that fit the evidence.

Ships that have been hit are enumerated. For each way to lay them, the other ships' berths are
counted, and the counts are corrected for each pair of ships that cannot lie there together.
"""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from stolik_flotylla.bot.berths import (
    ALONG_BORDER,
    COVERS,
    FLEET,
    OF_SIZE,
    SIDES,
    Floats,
    as_rows,
    fits_with,
)
from stolik_flotylla.bot.evidence import Evidence
from stolik_flotylla.bot.explanations import Explanations


class Habit(NamedTuple):
    """A way to place a fleet."""

    #: How many fleets are placed this way, as a share of all.
    share: float
    #: How many times more likely a berth is for each side of the board that it touches.
    side_bias: float = 1
    #: And how many times more again, if it lies along a side.
    along_bias: float = 1


Habits = tuple[Habit, ...]

#: Every legal fleet is as likely as any other.
NO_HABIT: Habits = (Habit(share=1),)

_SAME_SIZE = np.eye(len(FLEET))
_ATTEMPTS = 8
#: Floors that keep a division, and the logarithm of a chance, finite.
_TINY, _SLIM = 1e-20, 1e-3


@dataclass(frozen=True)
class Odds:
    #: For each cell, the chance that a shot there hits. It is 0 where one was fired.
    hit: Floats
    #: The part of that chance that is owed to wounded ships: those hit and still afloat.
    hit_wounded: Floats
    #: The chance that there is a wounded ship.
    wounded: float
    #: For each berth not yet fired at, its cells and the chance that a ship lies there.
    covers: Floats
    lies: Floats
    #: A row for each size, with 1 for those of these berths that are of that size.
    of_size: Floats

    @property
    def unhit(self) -> Floats:
        """How many ships of each size are expected not to have been hit."""
        return self.of_size @ self.lies


def odds(evidence: Evidence, habits: Habits = NO_HABIT, *, detail: int = 64) -> Odds:
    """`detail` is the most explanations of the hits to weigh."""
    for _attempt in range(_ATTEMPTS):
        # In a tight spot, all of a sample may turn out to leave no room for the other ships.
        if (found := evidence.explanations(detail)) and (result := _weigh(found, evidence, habits)):
            return result
        detail *= 4
    raise ValueError("No fleet could have given these answers.")


def _weigh(found: Explanations, evidence: Evidence, habits: Habits) -> Odds | None:
    """The axes of tables come in the order: habit, explanation, size, berth."""
    berths = evidence.untouched
    covers, of_size = COVERS.take(berths, axis=0), OF_SIZE.take(berths, axis=1)
    cells, zones, sides, along, unhit_ships = zip(*found, strict=True)
    unhit = np.array(unhit_ships, float)
    side_bias, along_bias, likings, priors = _tables(habits)
    liking = likings.take(berths, axis=1)[:, None] * of_size

    free = (as_rows(zones) @ covers.T == 0).astype(np.float32)
    room = free @ liking.mT
    weights = priors * side_bias**sides * along_bias**along * list(found.values())
    weights *= (room**unhit).prod(axis=-1)
    if not weights.any():
        return None

    def spread(weights: Floats) -> Floats:
        """How many ships of each size to expect in each berth, if they could overlap."""
        shares = weights[..., None] / weights.sum() * unhit / (room + _TINY)
        expected: Floats = (shares.astype(np.float32).mT @ free * liking).sum(axis=0)
        return expected

    # For each size and berth, the chance that one ship of that size leaves the berth clear.
    alone = _normalised(spread(weights))
    clear = (alone @ fits_with(evidence.may_touch).take(berths, axis=0)).take(berths, axis=1)
    clear = np.maximum(clear, _SLIM)
    # For two sizes, how many pairs of unhit ships there are, and the chance that a pair fits.
    pairs = unhit[..., None] * (unhit[:, None] - _SAME_SIZE)
    apart = np.maximum(alone @ clear.T, _SLIM)
    weights *= np.exp((pairs * np.log(apart)).sum(axis=(1, 2)) / 2)

    chances = weights.sum(axis=0) / weights.sum()
    counts = chances @ unhit
    company = (chances[:, None, None] * pairs).sum(axis=0) / (counts[:, None] + _TINY)
    lies = counts @ _normalised(spread(weights) * np.exp(company @ np.log(clear)))

    afloat = as_rows([laid & ~evidence.fired for laid in cells])
    lies, hit_wounded = lies.astype(np.float32), chances @ afloat
    hit = np.minimum(lies @ covers + hit_wounded, 1)
    return Odds(hit, hit_wounded, float(chances @ afloat.any(axis=1)), covers, lies, of_size)


def _normalised(rows: Floats) -> Floats:
    normalised: Floats = rows / (rows.sum(axis=1, keepdims=True) + _TINY)
    return normalised


@cache
def _tables(habits: Habits) -> tuple[Floats, Floats, Floats, Floats]:
    """For each habit: its biases, its liking for each berth, and what makes that a chance."""
    shares, side_bias, along_bias = np.array(habits, float).T[:, :, None]
    liking = (side_bias**SIDES * along_bias**ALONG_BORDER).astype(np.float32)
    all_fleets = ((liking @ OF_SIZE.T) ** FLEET).prod(axis=1, keepdims=True)
    return side_bias, along_bias, liking, shares / all_fleets
