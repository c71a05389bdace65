"""Where each level hides its fleet."""

from random import Random

from games.bots import Level
from games.rules.flotylla import Fleet, FlotyllaRules, random_fleet


def place(level: Level, rules: FlotyllaRules, rng: Random) -> Fleet:
    return random_fleet(rng, may_touch=rules.ships_may_touch)
