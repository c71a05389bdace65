"""What the code imports, the project declares."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
SOURCE = PROJECT["tool"]["mypy"]["packages"]


def names(requirements):
    return {re.match(r"[\w.-]+", each)[0].lower().replace("_", "-") for each in requirements}


def imported(folder):
    for file in (*(ROOT / folder).rglob("*.py"), *(ROOT / "plugins" / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_every_package_that_the_source_imports_is_declared():
    extras = PROJECT["project"]["optional-dependencies"].values()
    declared = names(PROJECT["project"]["dependencies"]).union(*map(names, extras))
    outside = {module for folder in SOURCE for module in imported(folder)}
    outside -= {*SOURCE, *sys.stdlib_module_names}
    providers = packages_distributions()
    assert "kombu" in outside
    assert {module for module in outside if not names(providers[module]) & declared} == set()
