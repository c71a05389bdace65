"""`stolik import_entrants`."""

import re
import shlex
from argparse import ArgumentParser, ArgumentTypeError
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from foundation.refusals import Refusal
from tournaments.importer.choices import EACH_CELL, NO_COLUMN, Choices, Column, Columns, Edits
from tournaments.importer.entrant_list import EntrantList, read
from tournaments.importer.rows import MOST_BYTES, Remark, Unreadable
from tournaments.importer.source import Source, open_file
from tournaments.importer.text import MARKS, SEPARATORS
from tournaments.services import entries
from tournaments.services.locking import changing


class Command(BaseCommand):
    help = (
        "Add the names in a CSV, XLSX or text file to an over-the-board tournament, all of them "
        "or none, and print them one to a line. What you do not choose is guessed."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("tournament_id", metavar="TOURNAMENT_ID")
        add("file", metavar="FILE", type=Path)
        add("--dry-run", action="store_true", help="print the names, and add none")
        add("--with-details", action="store_true", help="print clubs and ratings too, after tabs")
        add("--encoding", help="of a text file, such as utf-8 or windows-1252")
        add("--separator", type=_separator, choices=SEPARATORS, help="of a text file's cells")
        add("--sheet", metavar="TITLE", help="of a workbook")
        add("--first-row", metavar="LINE", type=_number, help="the line of the first entrant")
        add("--last-row", metavar="LINE", type=_number, help="the line of the last entrant")
        add(
            "--name-columns",
            metavar="COLUMNS",
            type=_columns,
            help="those to join into a name, such as 2 or 3,2, or 'each' if each cell is a name",
        )
        add("--club-column", metavar="COLUMN", type=_column, help="of the club or class, or 'none'")
        add("--rating-column", metavar="COLUMN", type=_column, help="of the rating, or 'none'")
        repeated: dict[str, Any] = {"action": "append", "default": []}
        add("--rename", metavar="LINE=NAME", type=_renaming, help="correct a name", **repeated)
        add("--club", metavar="LINE=CLUB", type=_renaming, help="correct a club", **repeated)
        add("--drop", metavar="LINE", help="leave a row out", **repeated)
        add("--keep", metavar="LINE", help="take a row that would be skipped", **repeated)

    def handle(self, *, tournament_id: str, file: Path, dry_run: bool, **options: Any) -> None:
        choices = Choices(**{each.name: options[each.name] for each in fields(Choices)})
        edits = _edits(dict(options["rename"]), options["keep"], options["drop"])
        edits.clubs = dict(options["club"])
        try:
            source = _open(file, choices)
            with changing(tournament_id) as change:
                entries.check_takes_names(change.tournament)
                found = read(source, change.tournament, choices, edits)
                self._warn(found)
                if problems := _unknown_rows(found, edits) + found.problems:
                    raise _nothing_added(*problems)
                if not dry_run:
                    entries.enter_names(change, found.newcomers)
        except Unreadable as error:
            raise _nothing_added(error.problem) from None
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        detailed = (f"{name}\t{club}\t{rating or ''}" for name, club, rating in found.newcomers)
        for line in detailed if options["with_details"] else found.names:
            self.stdout.write(line)

    def _warn(self, found: EntrantList) -> None:
        for note in found.notes:
            self.stderr.write(str(note), self.style.WARNING)
        if found.entries and (found.notes or found.problems):
            self.stderr.write(f"Read with: {_flags(found.read_with)}", self.style.WARNING)


def _open(file: Path, choices: Choices) -> Source:
    try:
        with file.open("rb") as opened:
            source = open_file(opened.read(MOST_BYTES + 1))
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
    if source.sheets and (choices.encoding or choices.separator):
        raise CommandError("--encoding and --separator are for text files, and this is a workbook.")
    if source.content and choices.sheet:
        raise CommandError("--sheet is for workbooks, and this is a text file.")
    return source


def _edits(names: dict[str, str], kept: list[str], dropped: list[str]) -> Edits:
    if both := sorted({*names, *kept} & {*dropped}):
        raise CommandError(f"Line {both[0]} is dropped, so it cannot be kept or renamed.")
    return Edits(names, dict.fromkeys([*names, *kept], True) | dict.fromkeys(dropped, False))


def _unknown_rows(found: EntrantList, edits: Edits) -> list[Remark]:
    keys = [entry.row.key for entry in found.entries]
    return [
        Remark(None, f"There is no row {key}. The rows go from {keys[0]} to {keys[-1]}.")
        for key in edits.taken | edits.clubs
        if keys and key not in keys
    ]


def _nothing_added(*problems: Remark) -> CommandError:
    return CommandError("\n".join(["Nothing was added.", *map(str, problems)]))


def _flags(choices: Choices) -> str:
    values = asdict(choices)
    if isinstance(choices.name_columns, tuple):
        values["name_columns"] = ",".join(str(column + 1) for column in choices.name_columns)
    for name in ("club_column", "rating_column"):
        if isinstance(values[name], int):
            values[name] += 1
    given = {name.replace("_", "-"): str(value) for name, value in values.items() if value}
    return " ".join(f"--{name} {shlex.quote(value)}" for name, value in given.items())


def _separator(text: str) -> str:
    return next((name for name, mark in MARKS.items() if mark == text), text)


def _number(text: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,8}", text.strip()):
        raise ArgumentTypeError(f"“{text}” is not a number from 1 up")
    return int(text)


def _columns(text: str) -> Columns:
    return EACH_CELL if text == EACH_CELL else tuple(_number(n) - 1 for n in text.split(","))


def _column(text: str) -> Column:
    return NO_COLUMN if text == NO_COLUMN else _number(text) - 1


def _renaming(text: str) -> tuple[str, str]:
    key, equals, name = text.partition("=")
    if not equals:
        raise ArgumentTypeError("give a line and a name, such as 3='Ewa Klon'")
    return key, name
