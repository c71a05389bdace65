"""Every way in which a ship can lie, as tables. Two ships of one length share their berths."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from games.rules.flotylla import GRID, ShipKind, berths
from games.rules.grid import Cells

Floats = NDArray[np.float64]

_KINDS = {kind.length: kind for kind in ShipKind}

#: The lengths of ships, longest first. A ship's *size* is the index of its length here.
LENGTHS = tuple(_KINDS)
#: How many ships of each size a fleet has.
FLEET = tuple(sum(kind.length == length for kind in ShipKind) for length in LENGTHS)

BERTHS = tuple(ship.cells for kind in _KINDS.values() for ship in berths(kind))
SIZES = np.array([LENGTHS.index(berth.bit_count()) for berth in BERTHS])


def as_rows(bitboards: list[Cells]) -> Floats:
    """Each bitboard as a row with a 0 or a 1 for each cell."""
    cells = len(GRID.names)
    packed = b"".join(bitboard.to_bytes(cells // 8 + 1, "little") for bitboard in bitboards)
    octets = np.frombuffer(packed, np.uint8).reshape(len(bitboards), cells // 8 + 1)
    return np.unpackbits(octets, axis=1, count=cells, bitorder="little").astype(np.float64)


#: A row for each berth, with 1 on its cells.
COVERS = as_rows(list(BERTHS))


@cache
def berth_zones(may_touch: bool) -> tuple[Cells, ...]:
    """For each berth, the cells that a ship there denies to the others."""
    return BERTHS if may_touch else tuple(berth | GRID.around(berth) for berth in BERTHS)


@cache
def fits_with(may_touch: bool) -> NDArray[np.bool_]:
    """Whether two berths can both hold a ship."""
    return np.logical_not(as_rows(list(berth_zones(may_touch))) @ COVERS.T)
