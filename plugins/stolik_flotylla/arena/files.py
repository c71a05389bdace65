"""Reads a file of fleets, and names every line that is wrong."""

import re

from stolik import RulesError, UnreadableMove
from stolik.arena import read_file
from stolik.grid import tidy
from stolik_flotylla.rules import Flotylla, FlotyllaRules, PlaceFleet
from stolik_flotylla.rules.fleet import check_fleet


def read_fleets(path: str, rules: FlotyllaRules) -> list[PlaceFleet]:
    """One fleet a line. Blank lines are skipped, and the word `fleet` may be left out."""
    fleets, problems = [], []
    for number, line in enumerate(re.split(r"\r\n?|\n", read_file(path)), 1):
        try:
            if line.strip():
                fleets.append(_fleet(line, rules))
        except UnreadableMove:
            problems.append((number, "Write a fleet as “fleet A1-A5 C1-C4 E1-E3 G1-G3 I1-I2”."))
        except RulesError as error:
            problems.append((number, str(error)))
    if problems:
        raise ValueError("\n".join(f"{path}, line {number}: {why}" for number, why in problems))
    if not fleets:
        raise ValueError(f"{path} holds no fleet. Write one on each line.")
    return fleets


def _fleet(line: str, rules: FlotyllaRules) -> PlaceFleet:
    move = Flotylla.parse("FLEET" + tidy(line).removeprefix("FLEET"))
    assert isinstance(move, PlaceFleet)
    if move.fleet:
        check_fleet(move.fleet, may_touch=rules.ships_may_touch)
    return move
