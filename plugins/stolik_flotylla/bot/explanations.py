"""The ways to lay ships over the hits. A plain SUNK leaves open which ship sank, and where."""

from collections import defaultdict
from functools import lru_cache
from random import Random

from stolik.grid import Cell, Cells
from stolik_flotylla.bot.berths import ALONG_BORDER, BERTHS, FLEET, SIDES, SIZES, berth_zones

#: Ships that cover every hit: their cells, the zone that they deny to others, how many sides of the
#: board they touch, how many lie along one, and how many ships of each size are left over, unhit.
Explanation = tuple[Cells, Cells, int, int, tuple[int, ...]]
#: Each with the number of ways to lay it.
Explanations = dict[Explanation, float]

#: Roughly how many more fleets an explanation allows for each ship that it leaves unhit.
_WORTH_OF_UNHIT = 30


@lru_cache(maxsize=256)
def explain(
    hits: tuple[Cell, ...], berths: tuple[int, ...], *, may_touch: bool, most: int
) -> Explanations:
    """Cover the hits with these berths. Beyond `most` ways, a weighted sample stands for all."""
    zones = berth_zones(may_touch)
    found: Explanations = {(0, 0, 0, 0, FLEET): 1}
    for hit in hits:
        if all(cells >> hit & 1 for cells, *_rest in found):
            continue
        options = [
            (BERTHS[berth], zones[berth], SIDES[berth], ALONG_BORDER[berth], SIZES[berth])
            for berth in berths
            if BERTHS[berth] >> hit & 1
        ]
        grown: Explanations = defaultdict(float)
        for explanation, ways in found.items():
            cells, zone, sides, along, unhit = explanation
            if cells >> hit & 1:
                grown[explanation] += ways
                continue
            left = _less_one(unhit)
            for ship, its_zone, its_sides, is_along, size in options:
                if unhit[size] and not ship & zone:
                    laid = cells | ship, zone | its_zone, sides + its_sides, along + is_along
                    grown[*laid, left[size]] += ways * unhit[size]
        found = _thinned(grown, most)
    return found


@lru_cache
def _less_one(unhit: tuple[int, ...]) -> list[tuple[int, ...]]:
    """For each size, the ships left when one of that size is taken."""
    sizes = range(len(unhit))
    return [tuple(unhit[size] - (size == taken) for size in sizes) for taken in sizes]


def _thinned(found: Explanations, most: int) -> Explanations:
    """Priority sampling: the likely ones stay, and each unlikely one kept stands for others too."""
    if len(found) <= most:
        return dict(found)
    rng = Random(most)  # a fixed seed keeps the odds a function of the evidence alone
    ranked = []
    for explanation, ways in found.items():
        worth = _WORTH_OF_UNHIT ** sum(explanation[-1])
        ranked.append((ways * worth / (1 - rng.random()), worth, explanation))
    ranked.sort(reverse=True)
    bar = ranked[most][0]
    return {kept: max(found[kept], bar / worth) for _priority, worth, kept in ranked[:most]}
