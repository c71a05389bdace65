"""The names of 1.0.0. New code imports `stolik`, a game's own package, and `games.registry`."""

from collections.abc import Iterator
from enum import Enum

import stolik
from games.registry import GAMES
from stolik import (
    AnyGame,
    Exit,
    Game,
    HouseRules,
    IllegalMove,
    InvalidSetup,
    Move,
    Outcome,
    RulesError,
    UnreadableMove,
    View,
)

# isort: split
from stolik_flotylla import Flotylla
from stolik_flotylla import rules as flotylla
from stolik_kod import Kod
from stolik_kod import rules as kod

__all__ = [
    "GAMES",
    "AnyGame",
    "EndReason",
    "Exit",
    "Flotylla",
    "Game",
    "HouseRules",
    "IllegalMove",
    "InvalidSetup",
    "Kod",
    "Move",
    "Outcome",
    "Rule",
    "RulesError",
    "UnreadableMove",
    "View",
]


class _Joined(type):
    """Stands for several enums as one, whose members are their very members."""

    parts: tuple[type[Enum], ...]

    @property
    def __members__(cls) -> dict[str, Enum]:
        return {member.name: member for member in cls}

    def __iter__(cls) -> Iterator[Enum]:
        return (member for part in cls.parts for member in part)

    def __len__(cls) -> int:
        return len(cls.__members__)

    def __getitem__(cls, name: str) -> Enum:
        return cls.__members__[name]

    def __getattr__(cls, name: str) -> Enum:
        if name not in cls.__members__:
            raise AttributeError(name)
        return cls[name]

    def __call__(cls, value: object) -> Enum:
        for member in cls:
            if value in (member, member.value):
                return member
        raise ValueError(f"{value!r} is not a valid {cls.__name__}")

    def __instancecheck__(cls, value: object) -> bool:
        return isinstance(value, cls.parts)


class EndReason(metaclass=_Joined):
    parts = (flotylla.Ending, kod.Ending, stolik.EndReason)


class Rule(metaclass=_Joined):
    parts = (stolik.Rule, flotylla.Rule, kod.Rule)
