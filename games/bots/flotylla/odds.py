"""Where the ships probably are, if every fleet that fits the evidence is equally likely."""

from dataclasses import dataclass

import numpy as np

from games.bots.flotylla.berths import COVERS, LENGTHS, SIZES, Floats, as_rows, fits_with
from games.bots.flotylla.evidence import Evidence

MOST_EXPLANATIONS = 600


@dataclass(frozen=True)
class Odds:
    #: For each cell, the chance that a shot there hits. It is 0 where one was fired.
    hit: Floats


def odds(evidence: Evidence, most: int = MOST_EXPLANATIONS) -> Odds:
    found = evidence.explanations(most)
    if not found:
        return odds(evidence, most * 4)
    berths = evidence.untouched
    covers, sizes = COVERS[berths], SIZES[berths]
    unhit = np.array([explanation.unhit for explanation in found])
    free = as_rows([explanation.zone for explanation in found]) @ covers.T == 0
    of_size = (sizes == np.arange(len(LENGTHS))[:, None]).astype(float)
    room = free @ of_size.T
    alone = free / np.maximum(room, 1)[:, sizes]
    ways = np.array(list(found.values())) * (room**unhit).prod(axis=1)
    fits = fits_with(evidence.may_touch)[berths][:, berths]
    lies = alone.copy()
    for size in np.flatnonzero(unhit.any(axis=0)):
        mine = sizes == size
        clear = alone[:, mine] @ fits[mine]
        others = np.maximum(unhit[:, [size]] - mine, 0)
        lies *= clear**others
        pairs = unhit * np.maximum(unhit[:, [size]] - (np.arange(len(LENGTHS)) == size), 0) / 2
        ways *= (((alone * clear) @ of_size.T) ** pairs).prod(axis=1)
    if not ways.any():
        return odds(evidence, most * 4)
    ways /= ways.sum()
    lies *= (unhit / np.maximum(lies @ of_size.T, 1e-300))[:, sizes]
    hit = ways @ lies @ covers + ways @ as_rows([e.cells & ~evidence.fired for e in found])
    return Odds(np.minimum(hit, 1))
