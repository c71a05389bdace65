"""Keeps the import paths of 1.0.0 working, for modules that have moved since."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType

#: A package's modules have moved with it.
MOVED = {
    "games.bots.flotylla": "stolik_flotylla.bot",
    "games.bots.kod": "stolik_kod.bot",
    "games.bots.level": "stolik.levels",
    "games.rules.errors": "games.rules",
    "games.rules.flotylla": "stolik_flotylla.rules",
    "games.rules.game": "games.rules",
    "games.rules.grid": "stolik.grid",
    "games.rules.kod": "stolik_kod.rules",
    "games.rules.phrases": "stolik.phrases",
}


class _Moved(MetaPathFinder, Loader):
    """Gives the very module under its old name, so that its classes exist only once."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        for old, new in MOVED.items():
            if f"{name}.".startswith(f"{old}.") and find_spec(now := new + name.removeprefix(old)):
                return ModuleSpec(name, self, loader_state=now)
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        sys.modules[module.__name__] = import_module(module.__spec__.loader_state)


def install() -> None:
    sys.meta_path.insert(0, _Moved())
