"""Checks what a game declares, before it is served, and each state of it, before it is stored."""

import dataclasses
import inspect
import re
from collections.abc import Iterator
from difflib import get_close_matches
from enum import Enum
from pathlib import Path
from sysconfig import get_path
from traceback import extract_tb
from typing import Any

import msgspec

from stolik import limits
from stolik.endings import COMMON_ENDINGS
from stolik.game import AnyGame, Game
from stolik.house_rules import HouseRules
from stolik.storage import own_fields

_CONSTANT = re.compile(rf"[A-Z][A-Z0-9_]{{0,{limits.NAME_LENGTH - 1}}}")
_ATTRIBUTE = re.compile(r"[a-z][a-z0-9]*(_[a-z][a-z0-9]*)*")
_AS_A_CONSTANT = f"at most {limits.NAME_LENGTH} capitals, digits and underscores"
_TAKEN = {
    *dir(Game),
    *(field.name for field in dataclasses.fields(Game)),
    "format",
    "name",
    "title",
}


#: The methods that a game may override.
_HOOKS = {
    *("legal_moves", "after", "view", "setup", "parse", "check", "without", "shown", "answer"),
    *("secret", "guess", "twin", "movers", "teams", "score", "losers_points"),
    *("dump_fields", "load_fields", "dump", "deal", "redeal"),
}


class BadGame(ValueError):
    """A game breaks the interface. The text is for its author."""


def check_declarations(game: object) -> None:
    if not (isinstance(game, type) and issubclass(game, Game)):
        raise BadGame(f"{game!r} is not a subclass of stolik.Game")
    for check in (_names, _numbers, _fields, _methods, _house_rules):
        for problem in check(game):
            raise BadGame(problem)


def check_seats(game: AnyGame) -> None:
    seats, outcome = set(game.still_in), game.outcome
    if outcome is None and not (game.to_move and seats.issuperset(game.to_move)):
        raise BadGame(f"the game is not over, and the seats to move are {game.to_move}")
    if outcome and not seats.issuperset(outcome.winners):
        raise BadGame(f"the winners {outcome.winners} are not all seats that are still in")


def check_state(game: AnyGame, stored: object) -> None:
    """`stored` is its `dump()`."""
    check_seats(game)
    for exit in game.exits:
        game.ending(exit.reason)
    if game.outcome:
        game.ending(game.outcome.reason)
    if not all(type(p) is int and 0 <= p <= game.max_points for p in game.points or ()):
        raise BadGame(f"the points {game.points} are not whole numbers from 0 to max_points")
    encoded = msgspec.json.encode(stored)
    if len(encoded) > limits.STATE_BYTES:
        raise BadGame(f"the state takes more than {limits.STATE_BYTES} bytes")
    if b"\\u0000" in encoded:
        raise BadGame("the state holds a NUL character, which cannot be stored")


def describe_crash(error: BaseException) -> str:
    """The error, with the last place in the game's own code that it passed through."""
    theirs = [at for at in extract_tb(error.__traceback__)[1:] if _is_a_games(Path(at.filename))]
    where = f", at line {theirs[-1].lineno} of {theirs[-1].filename}" if theirs else ""
    return f"{type(error).__name__}: {error}{where}"


def check_notation(notation: str) -> None:
    if not 0 < len(notation) <= limits.NOTATION_LENGTH or "\0" in notation:
        raise BadGame(f"a move must be written in 1 to {limits.NOTATION_LENGTH} characters, no NUL")


def _names(game: type[AnyGame]) -> Iterator[str]:
    name = getattr(game, "name", None)
    if not _is_constant(name):
        yield f"its name, {name!r}, must be {_AS_A_CONSTANT}, starting with a letter"
    if not _is_text(getattr(game, "title", None), limits.LABEL_LENGTH):
        yield f"its title must be one line of at most {limits.LABEL_LENGTH} characters"
    if game.summary and not _is_text(game.summary, limits.SUMMARY_LENGTH):
        yield f"its summary must be one line of at most {limits.SUMMARY_LENGTH} characters"
    if not isinstance(game.endings, dict):
        yield "its endings must be a dict from each name to a few words"
    for ending, label in game.endings.items():
        if not _is_constant(ending) or ending in COMMON_ENDINGS:
            yield f"the ending {ending!r} must be {_AS_A_CONSTANT}, and none of every game's"
        if not _is_text(label, limits.LABEL_LENGTH):
            yield f"the ending {ending} needs a label of at most {limits.LABEL_LENGTH} characters"
    if game.refusals and not (inspect.isclass(game.refusals) and issubclass(game.refusals, Enum)):
        yield "its refusals must be an Enum"
    for refusal in game.refusals or ():
        if not _is_constant(refusal.name) or not isinstance(refusal.value, str):
            yield f"the refusal {refusal.name} must be {_AS_A_CONSTANT}, and hold a sentence"


def _numbers(game: type[AnyGame]) -> Iterator[str]:
    counts = list(game.seat_counts)
    if not counts or counts != sorted(set(counts) & set(limits.SEATS)):
        yield f"its seat_counts must rise, and be from {limits.SEATS[0]} to {limits.SEATS[-1]}"
    if type(game.max_points) is not int or not 1 <= game.max_points <= limits.POINTS:
        yield f"its max_points must be a whole number from 1 to {limits.POINTS}"
    if not game.losing_points or not set(game.losing_points) <= set(range(game.max_points)):
        yield "its losing_points must be whole numbers from 0 to below max_points"
    if game.default_cycles not in range(1, 5):
        yield "its default_cycles must be from 1 to 4"
    minutes = game.typical_minutes
    if type(minutes) is not int or not 1 <= minutes <= limits.TYPICAL_MINUTES:
        yield f"its typical_minutes must be a whole number from 1 to {limits.TYPICAL_MINUTES}"


def _fields(game: type[AnyGame]) -> Iterator[str]:
    if missing := sorted(game.__abstractmethods__):
        yield f"it lacks the method {missing[0]}"
    if _lacks_decorator(game):
        yield "it needs @dataclass(frozen=True, kw_only=True)"
    written = (name for part in game.__mro__[: game.__mro__.index(Game)] for name in _own(part))
    for name in written:
        if name in _TAKEN:
            yield f"its field {name} has a name that stolik.Game uses"
    if isinstance(game.hidden, str) or isinstance(game.private, str):
        yield 'hidden and private are tuples of names, such as ("hands",) with its comma'
    for name in {*game.hidden, *game.private} - own_fields(game, Game).keys():
        yield f"it keeps {name!r} secret, which is not one of its fields"


def _methods(game: type[AnyGame]) -> Iterator[str]:
    own = {n: v for part in game.__mro__[: game.__mro__.index(Game)] for n, v in vars(part).items()}
    for name in sorted(own.keys() - own_fields(game, Game).keys()):
        theirs = inspect.getattr_static(Game, name, None)
        if name.startswith("_"):
            continue
        if name in _HOOKS:
            wanted = inspect.signature(getattr(Game, name))
            if not _takes(getattr(game, name), wanted):
                yield f"Stolik calls {name}({', '.join(wanted.parameters)}). Rename yours"
        elif isinstance(theirs, property | classmethod) or inspect.isfunction(theirs):
            yield f"its {name} has a name that stolik.Game uses. Give it another"
        elif name not in _TAKEN and not callable(getattr(game, name)):
            for meant in get_close_matches(name, _TAKEN, n=1, cutoff=0.9):
                yield f"it declares {name}, where {meant} may be meant"


def _takes(method: Any, wanted: inspect.Signature) -> bool:
    given = wanted.parameters.values()
    try:
        inspect.signature(method).bind(
            *(each for each in given if each.kind is not each.KEYWORD_ONLY),
            **{each.name: None for each in given if each.kind is each.KEYWORD_ONLY},
        )
    except TypeError:
        return False
    return True


def _house_rules(game: type[AnyGame]) -> Iterator[str]:
    rules = game.house_rules
    if not (inspect.isclass(rules) and issubclass(rules, HouseRules)) or _lacks_decorator(rules):
        yield "its house_rules must subclass HouseRules, as a @dataclass(frozen=True, kw_only=True)"
    try:
        options = rules.options()
        rules.load(rules().dump())
    except (TypeError, ValueError) as error:
        raise BadGame(str(error)) from error
    if len(options) > limits.HOUSE_RULES:
        yield f"it has more than {limits.HOUSE_RULES} house rules"
    for name, option in options.items():
        if len(name) > limits.NAME_LENGTH or not _ATTRIBUTE.fullmatch(name):
            yield f"the house rule {name} must be lower-case words, {limits.NAME_LENGTH} at most"
        if name in (*dir(HouseRules), "values") or (option.is_deck and name != "deck"):
            yield f"the house rule {name} needs another name"
        if not all(
            _is_text(t, limits.LABEL_LENGTH) for t in (option.label, *option.choices.values())
        ):
            yield f"the labels of {name} must be at most {limits.LABEL_LENGTH} characters"


def _is_a_games(file: Path) -> bool:
    is_pythons = file.is_relative_to(get_path("stdlib")) and "site-packages" not in file.parts
    return file.is_absolute() and not (is_pythons or file.is_relative_to(Path(__file__).parent))


def _own(cls: type) -> list[str]:
    """The names of the fields that this very class declares."""
    return [
        name for name, kind in inspect.get_annotations(cls).items() if "ClassVar" not in str(kind)
    ]


def _lacks_decorator(cls: type) -> bool:
    return bool(_own(cls)) and "__dataclass_fields__" not in vars(cls)


def _is_constant(name: object) -> bool:
    return isinstance(name, str) and _CONSTANT.fullmatch(name) is not None


def _is_text(text: object, most: int) -> bool:
    return isinstance(text, str) and 0 < len(text) <= most and text.isprintable()
