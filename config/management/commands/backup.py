"""`stolik backup`."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from config import preparation


class Command(BaseCommand):
    help = "Copy the embedded database to a new file, as of one moment, while the server runs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("DATABASE_URL names PostgreSQL. Back that up with pg_dump.")
        preparation.check_migrated()
        try:
            file.touch(mode=0o600, exist_ok=False)
        except OSError as error:
            raise CommandError(f"Cannot create {file}: {error.strerror}.") from None
        with closing(sqlite3.connect(file)) as copy:
            connection.connection.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")  # so that the one file is all of it
