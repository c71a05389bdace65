"""Where each level hides its fleet."""

from functools import cache
from random import Random

from stolik import IllegalMove, Level
from stolik_flotylla.bot.berths import sides_touched
from stolik_flotylla.rules import Fleet, FlotyllaRules, ShipKind, berths, random_fleet
from stolik_flotylla.rules.fleet import check_fleet

#: Random fleets crowd the middle, so good shooters look there first. A stronger bias than this
#: would hand the gain back to a shooter who knows of it.
SIDE_BIAS = 1.8


def place(level: Level, rules: FlotyllaRules, rng: Random) -> Fleet:
    if level is not Level.HARD:
        return random_fleet(rng, may_touch=rules.ships_may_touch)
    while True:
        fleet = tuple(rng.choices(berths(kind), _liking(kind))[0] for kind in ShipKind)
        try:
            check_fleet(fleet, may_touch=rules.ships_may_touch)
        except IllegalMove:
            continue
        return fleet


@cache
def _liking(kind: ShipKind) -> list[float]:
    return [SIDE_BIAS ** sides_touched(ship.cells) for ship in berths(kind)]
