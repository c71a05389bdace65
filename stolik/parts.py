"""Finds the optional parts of a game, which lie in its package under fixed names.

Each is imported when it is first needed, so that a process that only referees loads no bot.
"""

import sys
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Literal

from stolik.game import AnyGame

Module = Literal["api", "arena", "bot", "review"]


@cache
def has_module(game: type[AnyGame], name: Module) -> bool:
    return folder(game) is not None and find_spec(f"{_package(game)}.{name}") is not None


def module(game: type[AnyGame], name: Module) -> ModuleType | None:
    return import_module(f"{_package(game)}.{name}") if has_module(game, name) else None


def folder(game: type[AnyGame]) -> Path | None:
    """None for a game that is a single module."""
    paths = getattr(sys.modules.get(_package(game)), "__path__", ())
    return next(map(Path, paths), None)


def subfolder(game: type[AnyGame], name: Literal["locale", "static"]) -> Path | None:
    found = (home := folder(game)) and home / name
    return found if found and found.is_dir() else None


def _package(game: type[AnyGame]) -> str:
    return game.__module__.partition(".")[0]
