"""What a shooter has been told, and the ways in which ships could account for it."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from games.bots.flotylla.berths import BERTHS, COVERS, FLEET, LENGTHS, as_rows, berth_zones
from games.rules.flotylla import FlotyllaView, Shot, ShotResult
from games.rules.grid import Cell, Cells, cells_of, each


class Explanation(NamedTuple):
    """Ships laid so that they cover every hit."""

    cells: Cells
    #: Where no other ship can lie.
    zone: Cells
    #: How many ships of each size are left over, and so have not been hit.
    unhit: tuple[int, ...]


@dataclass(frozen=True)
class Evidence:
    shots: tuple[Shot, ...]
    may_touch: bool = True
    #: Where sunk ships lay, if the house rules show that.
    wrecks: tuple[Cells, ...] = ()

    @classmethod
    def seen_in(cls, view: FlotyllaView) -> Self:
        board = next(board for board in view.boards if board.seat != view.seat)
        return cls(board.shots, view.rules.ships_may_touch, tuple(s.cells for s in board.ships))

    @cached_property
    def fired(self) -> Cells:
        return cells_of(shot.cell for shot in self.shots)

    @cached_property
    def hits(self) -> Cells:
        return cells_of(shot.cell for shot in self.shots if shot.result is not ShotResult.MISS)

    @cached_property
    def untouched(self) -> NDArray[np.intp]:
        """The berths at which no shot has been fired."""
        return np.flatnonzero(self._tally[0] == 0)

    def explanations(self, most: int) -> dict[Explanation, float]:
        """Each with the number of ways to lay it. Beyond `most`, a fair sample stands for all."""
        zones = berth_zones(self.may_touch)
        options = self._berths_of_hits
        found = {Explanation(0, 0, FLEET): 1.0}
        for hit in sorted(options, key=lambda hit: len(options[hit])):
            grown: dict[Explanation, float] = defaultdict(float)
            for explanation, ways in found.items():
                cells, zone, unhit = explanation
                if cells >> hit & 1:
                    grown[explanation] += ways
                    continue
                for berth, size in options[hit]:
                    if unhit[size] and not BERTHS[berth] & zone:
                        left = (*unhit[:size], unhit[size] - 1, *unhit[size + 1 :])
                        longer = Explanation(cells | BERTHS[berth], zone | zones[berth], left)
                        grown[longer] += ways * unhit[size]
            found = _thinned(grown, most)
        return found

    @cached_property
    def _tally(self) -> NDArray[np.float64]:
        """How many shots, and how many hits, each berth has taken."""
        return as_rows([self.fired, self.hits]) @ COVERS.T

    @cached_property
    def _berths_of_hits(self) -> dict[Cell, list[tuple[int, int]]]:
        """For each hit, the berths that could have taken it, with their sizes."""
        fired, hit = self._tally
        options: dict[Cell, list[tuple[int, int]]] = {cell: [] for cell in each(self.hits)}
        for berth in np.flatnonzero((hit > 0) & (hit == fired)).tolist():
            if self._answers_fit(BERTHS[berth]):
                for cell in each(BERTHS[berth] & self.hits):
                    options[cell].append((berth, LENGTHS.index(BERTHS[berth].bit_count())))
        return options

    @cached_property
    def _sinkings(self) -> list[tuple[Shot, Cells]]:
        """Each shot that sank a ship, with all that had been fired by then."""
        sinkings, fired = [], 0
        for shot in self.shots:
            fired |= 1 << shot.cell
            if shot.result is ShotResult.SUNK:
                sinkings.append((shot, fired))
        return sinkings

    def _answers_fit(self, berth: Cells) -> bool:
        """A ship is reported sunk by the shot that hits its last cell, and by no other."""
        if any(wreck & berth and wreck != berth for wreck in self.wrecks):
            return False
        sinkings = [(shot, fired) for shot, fired in self._sinkings if berth >> shot.cell & 1]
        if not sinkings:
            return bool(berth & ~self.fired)
        shot, fired = sinkings[0]
        named_right = shot.ship is None or shot.ship.length == berth.bit_count()
        return len(sinkings) == 1 and not berth & ~fired and named_right


def _thinned(found: dict[Explanation, float], most: int) -> dict[Explanation, float]:
    if len(found) <= most:
        return found
    # A fixed seed keeps the odds a function of the evidence alone.
    kept = Random(most).sample(list(found), most)
    return {explanation: found[explanation] for explanation in kept}
