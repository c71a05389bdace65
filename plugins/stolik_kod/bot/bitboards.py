"""Sets of cells on Kod's board, thousands at a time."""

import numpy as np
from numpy.typing import NDArray

from stolik.grid import cells_of
from stolik_kod.rules import GRID

Bitboards = NDArray[np.int64]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]

_FIRST_COLUMN = cells_of(range(0, len(GRID.names), GRID.size))
_HAS_LEFT = GRID.all & ~_FIRST_COLUMN
_HAS_RIGHT = GRID.all & ~(_FIRST_COLUMN << GRID.size - 1)


def count(cells: Bitboards) -> NDArray[np.int8]:
    return np.bitwise_count(cells).view(np.int8)


def beside(cells: Bitboards) -> Bitboards:
    """The other cells that share a side with one of these."""
    sideways = (cells & _HAS_LEFT) >> 1 | (cells & _HAS_RIGHT) << 1
    return (sideways | cells >> GRID.size | cells << GRID.size) & (GRID.all ^ cells)


def flood(start: Bitboards, taken: Bitboards) -> Bitboards:
    """The start, and all that can be reached from it through empty cells."""
    reached, empty = start, ~taken
    while (step := beside(reached) & empty).any():
        reached = reached | step
    return reached


def connected(start: Bitboards, ends: Bitboards, taken: Bitboards) -> Flags:
    """Whether a way through empty cells leads from the start to one of the ends."""
    found = np.zeros(len(start), np.bool_)
    seeking = np.arange(len(start))
    while len(seeking):
        step = beside(start)
        found[seeking] = arrived = step & ends != 0
        step &= ~taken
        going = np.flatnonzero(~arrived & (step != 0))
        seeking, start, ends, taken = (each[going] for each in (seeking, start | step, ends, taken))
    return found


def split(cells: Bitboards) -> tuple[Indices, Bitboards]:
    """Every cell as a bitboard of its own, after the flat index of the set that it was in."""
    octets = cells.astype("<i8").ravel().view(np.uint8)
    found = np.flatnonzero(np.unpackbits(octets, bitorder="little").view(np.bool_))
    return found >> 6, 1 << (found & 63)
