"""`stolik new_game NAME FOLDER`: writes a small game as a package, to grow one's own from."""

import keyword
import re
from argparse import ArgumentParser
from pathlib import Path
from string import Template
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.registry import GAMES
from stolik import limits

_TEMPLATES = Path(__file__).parent.parent / "new_game"
_NAME = re.compile(r"[a-z][a-z0-9]*(_[a-z0-9]+)*", re.ASCII)
#: What the templates import.
_IMPORTED = ("Game", "BasicView", "Chance", "Self", "IllegalMove")


class Command(BaseCommand):
    help = "Write an installable package with a small working game and its tests."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="such as four_in_a_row. In the API it is in capitals.")
        parser.add_argument("folder", type=Path, help="a new or empty folder")

    def handle(self, *args: Any, name: str, folder: Path, **options: Any) -> None:
        words = _words(name)
        try:
            if folder.exists() and any(folder.iterdir()):
                raise CommandError(f"{folder} is not empty. Name a new folder.")
            for template in sorted(_TEMPLATES.rglob("*.template")):
                path = str(template.relative_to(_TEMPLATES).with_suffix(""))
                file = folder / path.replace("package", words["package"])
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(Template(template.read_text("utf-8")).substitute(words), "utf-8")
        except OSError as error:
            raise CommandError(f"Cannot write to {folder}: {error.strerror}.") from None
        self.stdout.write(f"Wrote {words['name']} to {folder}. Next, in Stolik's environment:")
        self.stdout.write(f"  pip install --editable {folder.resolve()}")
        self.stdout.write(f"  stolik check_game {words['name']}")


def _words(typed: str) -> dict[str, str]:
    name = re.sub("[- ]", "_", typed.lower())
    if not _NAME.fullmatch(name) or len(name) > limits.NAME_LENGTH:
        raise CommandError(
            f"A name is up to {limits.NAME_LENGTH} letters from a to z, digits and single "
            "underscores, and starts with a letter."
        )
    if name.upper() in GAMES or name == "openspiel":
        raise CommandError(f"The name {name.upper()} is taken. Choose another.")
    camel = name.title().replace("_", "")
    return {
        "name": name.upper(),
        "title": name.replace("_", " ").capitalize(),
        "class": f"The{camel}" if camel in _IMPORTED or keyword.iskeyword(camel) else camel,
        "package": f"stolik_{name}",
    }
