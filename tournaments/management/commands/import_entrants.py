"""`stolik import_entrants`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from foundation.refusals import Refusal
from tournaments import lists
from tournaments.changes import changing
from tournaments.lists.rows import MOST_BYTES
from tournaments.services import entries


class Command(BaseCommand):
    help = (
        "Add the names in a CSV, XLSX or text file to an over-the-board tournament, all of them "
        "or none, and print them one to a line."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("tournament_id", metavar="TOURNAMENT_ID")
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--dry-run", action="store_true", help="print the names, and add none")

    def handle(self, *, tournament_id: str, file: Path, dry_run: bool, **options: Any) -> None:
        content = _read(file)
        try:
            with changing(tournament_id) as change:
                entries.check_takes_names(change.tournament)
                found = lists.read_file(content, change.tournament)
                if found.problems:
                    raise CommandError("\n".join(["Nothing was added.", *map(str, found.problems)]))
                if not dry_run:
                    entries.enter_names(change, found.names)
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        for note in found.notes:
            self.stderr.write(str(note), self.style.WARNING)
        for name in found.names:
            self.stdout.write(name)


def _read(file: Path) -> bytes:
    try:
        with file.open("rb") as opened:
            return opened.read(MOST_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
