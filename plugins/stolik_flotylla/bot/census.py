"""The chance of a hit, from a great many whole fleets. It is slower than `odds`, and closer."""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from stolik_flotylla.bot.berths import COVERS, FLEET, OF_SIZE, Floats, as_rows, fits_with
from stolik_flotylla.bot.evidence import Evidence
from stolik_flotylla.bot.explanations import Explanations
from stolik_flotylla.bot.odds import odds

#: The most explanations of the hits to weigh. People leave more hits unexplained than bots do.
DETAIL = 2000
#: With so many fleets, the standard error of a chance is a quarter of a percentage point at most.
FLEETS = 40_000
_DRAWS, _MOST_ROUNDS = 25_000, 60


def census(evidence: Evidence) -> Floats:
    """For each cell, the share of the fleets that fit the evidence which have a ship there."""
    found = evidence.explanations(DETAIL)
    # Only unhit ships that get in each other's way make `odds` inexact.
    if any(sum(unhit) > 1 for *_laid, unhit in found):
        urn, rng = _Urn(found, evidence), np.random.default_rng(0)
        fleets, ships = 0, np.zeros(COVERS.shape[1])
        for _round in range(_MOST_ROUNDS if urn.weights.any() else 0):
            legal, on_cells = urn.draw(rng)
            fleets, ships = fleets + legal, ships + on_cells
            if fleets >= FLEETS:
                break
        if fleets:
            return ships / fleets
    return odds(evidence, detail=DETAIL).hit


class _Urn:
    """Draws an explanation and a free berth for each unhit ship, and rejects ships that clash."""

    def __init__(self, found: Explanations, evidence: Evidence) -> None:
        berths = evidence.untouched
        cells, zones, *_border, unhit = zip(*found, strict=True)
        free = (as_rows(zones) @ COVERS[berths].T == 0)[:, None] & (OF_SIZE[:, berths] > 0)
        self.afloat = as_rows([laid & ~evidence.fired for laid in cells])
        self.unhit, self.room = np.array(unhit), free.sum(axis=-1)
        self.weights = (self.room.astype(float) ** self.unhit).prod(axis=1) * list(found.values())
        # One list holds the free berths of every explanation and size. A ship that has been hit
        # takes the extra berth at its end, which covers nothing and fits with all.
        self.listed = np.append(np.nonzero(free)[-1], len(berths))
        self.first = self.room.cumsum().reshape(self.room.shape) - self.room
        self.covers = np.pad(COVERS[berths], ((0, 1), (0, 0)))
        self.clash = np.pad(fits_with(evidence.may_touch)[berths][:, berths] == 0, (0, 1))

    def draw(self, rng: np.random.Generator) -> tuple[int, Floats]:
        """How many of a round of fleets were legal, and how many of those hold each cell."""
        times = rng.multinomial(_DRAWS, self.weights / self.weights.sum())
        drawn = np.repeat(np.arange(len(times)), times)
        ships = [
            self._berths(drawn, size, nth, rng)
            for size, count in enumerate(FLEET)
            for nth in range(count)
        ]
        width = len(self.clash)
        clashes = [self.clash.take(one * width + other) for one, other in combinations(ships, 2)]
        legal = np.flatnonzero(~np.logical_or.reduce(clashes))
        explained = np.bincount(drawn[legal], minlength=len(times))
        lies = np.bincount(np.concatenate([ship[legal] for ship in ships]), minlength=width)
        return len(legal), explained @ self.afloat + lies @ self.covers

    def _berths(
        self, drawn: NDArray[np.intp], size: int, nth: int, rng: np.random.Generator
    ) -> NDArray[np.intp]:
        offsets = (rng.random(_DRAWS) * self.room[:, size][drawn]).astype(np.intp)
        picks = np.where(self.unhit[:, size][drawn] > nth, self.first[:, size][drawn] + offsets, -1)
        berths: NDArray[np.intp] = self.listed[picks]
        return berths
