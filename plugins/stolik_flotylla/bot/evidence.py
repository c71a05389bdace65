"""What a shooter has been told, and the berths that agree with it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from stolik.grid import Cells, cells_of, each
from stolik_flotylla.bot.berths import BERTHS, COVERS, Floats, as_rows
from stolik_flotylla.bot.explanations import Explanations, explain
from stolik_flotylla.rules import FlotyllaView, Shot, ShotResult

_BERTH_LENGTHS = COVERS.sum(axis=1)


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
        return self.fired & ~self._answered(ShotResult.MISS)

    @cached_property
    def untouched(self) -> NDArray[np.intp]:
        """The berths at which no shot has been fired."""
        return np.flatnonzero(self._tally[0] == 0)

    def explanations(self, most: int) -> Explanations:
        # Few berths fit a sinking, and they account for most other hits, so those go first.
        hits = (*each(self._sinkings), *each(self.hits & ~self._sinkings))
        return explain(hits, self._hit_berths(), may_touch=self.may_touch, most=most)

    def _answered(self, answer: ShotResult) -> Cells:
        return cells_of([cell for cell, result, _ship in self.shots if result is answer])

    @cached_property
    def _sinkings(self) -> Cells:
        return self._answered(ShotResult.SUNK)

    @cached_property
    def _tally(self) -> Floats:
        """How many shots, hits and sinkings each berth has taken."""
        return as_rows([self.fired, self.hits, self._sinkings]) @ COVERS.T

    def _hit_berths(self) -> tuple[int, ...]:
        """Where a ship that has been hit can lie: it sinks with its last cell, and only then."""
        shots, hits, sinkings = self._tally
        full = hits == _BERTH_LENGTHS
        fitting = np.flatnonzero((hits > 0) & (hits == shots) & (sinkings == full)).tolist()
        return tuple(berth for berth in fitting if not full[berth] or self._sank(BERTHS[berth]))

    def _sank(self, berth: Cells) -> bool:
        last = next(shot for shot in reversed(self.shots) if berth >> shot.cell & 1)
        return (
            last.result is ShotResult.SUNK
            and (last.ship is None or last.ship.length == berth.bit_count())
            and (not self.wrecks or berth in self.wrecks)
        )
