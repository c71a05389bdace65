"""Installs games as pip would, into a folder for PYTHONPATH."""

import re
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from sys import modules

ROOT = Path(__file__).parents[2]
FOUR_IN_A_ROW, CLOSE_CALL = re.findall(
    r"```python\n(.*?)```", (ROOT / "docs" / "games.md").read_text("utf-8"), re.DOTALL
)
PARTY_GAMES = Path(__file__).with_name("party_games.py").read_text("utf-8")


def install(folder, module, source, *classes):
    (folder / f"{module}.py").write_text(source, "utf-8")
    about = folder / f"{module}-1.0.dist-info"
    about.mkdir(exist_ok=True)
    (about / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {module}\nVersion: 1.0\n")
    points = "".join(f"{name} = {module}:{name}\n" for name in classes)
    (about / "entry_points.txt").write_text(f"[stolik.games]\n{points}")


def install_all(folder):
    """The guide's two games and the party games. Gives the environment that finds them."""
    install(folder, "four_in_a_row", FOUR_IN_A_ROW, "FourInARow")
    install(folder, "close_call", CLOSE_CALL, "CloseCall")
    install(folder, "party_games", PARTY_GAMES, "Hands", "Race", "Raft", "Relay")
    return {"PYTHONPATH": str(folder)}


def load(folder, source, name):
    """A class from source, in this process."""
    file = folder / f"game_{abs(hash(source))}.py"
    file.write_text(source, "utf-8")
    spec = spec_from_file_location(file.stem, file)
    modules[file.stem] = module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return getattr(module, name)
