"""Every way in which a ship can lie, as tables. Two ships of one length share their berths."""

from collections.abc import Sequence
from functools import cache, reduce
from operator import or_

import numpy as np
from numpy.typing import NDArray

from stolik.grid import Cells, cells_of
from stolik_flotylla.rules import GRID, ShipKind, berths

Floats = NDArray[np.floating]

_KINDS = {kind.length: kind for kind in ShipKind}

#: The lengths of ships, longest first. A ship's *size* is the index of its length here.
LENGTHS = tuple(_KINDS)
#: How many ships of each size a fleet has.
FLEET = tuple(sum(kind.length == length for kind in ShipKind) for length in LENGTHS)

BERTHS = tuple(ship.cells for kind in _KINDS.values() for ship in berths(kind))
SIZES = tuple(LENGTHS.index(berth.bit_count()) for berth in BERTHS)
#: A row for each size, with 1 for its berths.
OF_SIZE = np.equal.outer(range(len(LENGTHS)), SIZES).astype(np.float32)

_TOP, _LEFT = cells_of(range(GRID.size)), cells_of(range(0, len(GRID.names), GRID.size))
_BOARD_SIDES = (_TOP, _LEFT, _TOP << len(GRID.names) - GRID.size, _LEFT << GRID.size - 1)
BORDER = reduce(or_, _BOARD_SIDES)


def sides_touched(cells: Cells) -> int:
    """How many of the board's four sides these cells reach."""
    return sum(bool(cells & side) for side in _BOARD_SIDES)


SIDES = tuple(map(sides_touched, BERTHS))
ALONG_BORDER = tuple(not berth & ~BORDER for berth in BERTHS)


def as_rows(bitboards: Sequence[Cells]) -> Floats:
    """Each bitboard as a row with a 0 or a 1 for each cell."""
    cells = len(GRID.names)
    width = cells // 8 + 1
    packed = b"".join([bitboard.to_bytes(width, "little") for bitboard in bitboards])
    octets = np.frombuffer(packed, np.uint8).reshape(len(bitboards), width)
    return np.unpackbits(octets, axis=1, count=cells, bitorder="little").astype(np.float32)


#: A row for each berth, with 1 on its cells.
COVERS = as_rows(BERTHS)


@cache
def berth_zones(may_touch: bool) -> tuple[Cells, ...]:
    """For each berth, the cells that a ship there denies to the others."""
    return BERTHS if may_touch else tuple(berth | GRID.around(berth) for berth in BERTHS)


@cache
def fits_with(may_touch: bool) -> Floats:
    """1 where two berths can both hold a ship."""
    return np.logical_not(as_rows(berth_zones(may_touch)) @ COVERS.T).astype(np.float32)
