"""Every module of a release can still be imported, with every name that its `__all__` listed.

`python/VERSION.txt` has a row for each module: its path, then those names. It is never edited.
"""

import subprocess
import sys
from importlib import import_module
from pathlib import Path
from random import Random

import pytest

from foundation.aliases import MOVED
from tests.support.stack import ROOT

RELEASED = [
    row.split()
    for file in sorted((Path(__file__).parent / "python").glob("*.txt"))
    for row in file.read_text().splitlines()
]


def test_every_released_module_imports_with_its_public_names():
    lost = []
    for path, *names in RELEASED:
        module = import_module(path)
        lost += [f"{path}.{name}" for name in names if not hasattr(module, name)]
    assert ["tournaments.lists", "EntrantList", "read_file", "read_text"] in RELEASED
    assert lost == []


def test_an_alias_is_a_released_path_and_gives_the_very_module():
    assert set(MOVED) <= {path for path, *_names in RELEASED}
    assert [old for old, new in MOVED.items() if import_module(old) is not import_module(new)] == []
    assert import_module("tournaments.lists.rows") is import_module("tournaments.importer.rows")


def test_a_path_that_never_existed_is_still_an_error():
    with pytest.raises(ModuleNotFoundError, match=r"tournaments\.lists\.nothing"):
        import_module("tournaments.lists.nothing")


@pytest.mark.parametrize(
    "old",
    [
        "api.edge",
        "config.parts",
        "foundation.news",
        "games.rules.kod",
        "players.house_bots",
        "tournaments.lists",
    ],
)
def test_an_alias_is_found_by_a_program_that_imports_nothing_else(old):
    program = f"from importlib.util import find_spec; assert find_spec({old!r})"
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT).returncode == 0


def test_the_released_bot_functions_take_a_games_name():
    from games.rules.kod import Kod, KodRules

    from games.bots import Level, choose_move, review

    start = Kod.deal(KodRules(), seats=2, first_seat=0, rng=Random(0))
    move = choose_move("KOD", Level.MEDIUM, start.view(0), [], Random(0))
    assert start.play(0, move).move_count == 1
    assert len(review("KOD", start, [(0, str(move))], [])) == 1
