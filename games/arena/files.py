"""Reads the arena's input files, and names every line that is wrong."""

import codecs
import re
import sys
from pathlib import Path

from games.rules import RulesError, UnreadableMove
from games.rules.flotylla import Flotylla, FlotyllaRules, PlaceFleet
from games.rules.flotylla.fleet import check_fleet
from games.rules.grid import tidy
from games.rules.kod import Deck
from games.rules.kod.cards import UnreadableDeck

STANDARD_INPUT = "-"


class BadFile(ValueError):
    """Its text is meant for the person who gave the file."""


def read_fleets(path: str, rules: FlotyllaRules) -> list[PlaceFleet]:
    """One fleet a line. Blank lines are skipped, and the word `fleet` may be left out."""
    fleets, problems = [], []
    for number, line in enumerate(re.split(r"\r\n?|\n", _read(path)), 1):
        try:
            if line.strip():
                fleets.append(_fleet(line, rules))
        except UnreadableMove:
            problems.append((number, "Write a fleet as “fleet A1-A5 C1-C4 E1-E3 G1-G3 I1-I2”."))
        except RulesError as error:
            problems.append((number, str(error)))
    if problems:
        raise BadFile("\n".join(f"{path}, line {number}: {why}" for number, why in problems))
    if not fleets:
        raise BadFile(f"{path} holds no fleet. Write one on each line.")
    return fleets


def read_deck(path: str) -> Deck:
    try:
        return Deck.parse(path, _read(path))
    except UnreadableDeck as error:
        problems = (f"{path}, line {number}: {why}" for number, why in error.problems)
        raise BadFile("\n".join(problems)) from error
    except RulesError as error:
        raise BadFile(f"{path}: {error}") from error


def _fleet(line: str, rules: FlotyllaRules) -> PlaceFleet:
    move = Flotylla.parse("FLEET" + tidy(line).removeprefix("FLEET"))
    assert isinstance(move, PlaceFleet)
    if move.fleet:
        check_fleet(move.fleet, may_touch=rules.ships_may_touch)
    return move


def _read(path: str) -> str:
    try:
        data = sys.stdin.buffer.read() if path == STANDARD_INPUT else Path(path).read_bytes()
    except OSError as error:
        raise BadFile(f"Cannot read {path}: {error.strerror}.") from error
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    # A byte that is not text then fails as part of its line, which the error can name.
    return data.decode("utf-16" if is_utf16 else "utf-8-sig", errors="replace")
