"""Gets the database ready before anything starts, or says in one line why it cannot be used."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from players.models import Player

ADMIN_NAME = "admin"
_MIGRATION_LOCK = 0x5701_1C00


def check_database() -> None:
    """Connects without the pool, which would hide the cause behind a timeout."""
    try:
        connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]
        connection.ensure_connection()
    except (DatabaseError, connection.Database.Error) as error:  # type: ignore[attr-defined]
        source = "DATABASE_URL" if connection.vendor == "postgresql" else "STOLIK_DATA_DIR"
        cause = " ".join(str(error).splitlines()[0].split())
        raise CommandError(f"Cannot use the database that {source} names: {cause}") from None


def check_migrated() -> None:
    check_database()
    if _unapplied_migrations():
        raise CommandError("The database is not up to date. Run `stolik setup` first.")


def migrate() -> None:
    check_database()
    with _alone():
        if _unapplied_migrations():
            call_command("migrate", interactive=False, verbosity=0)


def set_up() -> str | None:
    """Migrate, and make the first superuser. Gives their password if it had to be made up."""
    migrate()
    with _alone():
        if Player.objects.filter(is_superuser=True).exists():
            return None
        if Player.objects.filter(username=ADMIN_NAME).exists():
            return None  # it is a player's name now, so `stolik createsuperuser` must pick another
        password = settings.ADMIN_PASSWORD or secrets.token_urlsafe(12)
        Player.objects.create_superuser(ADMIN_NAME, password)
        return None if settings.ADMIN_PASSWORD else password


def _unapplied_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextmanager
def _alone() -> Iterator[None]:
    """Servers that start together on one PostgreSQL take turns."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])
