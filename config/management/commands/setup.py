"""`stolik setup`."""

from typing import Any

from django.core.management import BaseCommand

from config import preparation
from games.services import reviews, sweep
from tournaments.services import accounts


class Command(BaseCommand):
    help = "Migrate the database and make the first superuser. It is safe to run again."

    def handle(self, *args: Any, **options: Any) -> None:
        if password := preparation.set_up():
            self.stdout.write(f"Admin log-in: {preparation.ADMIN_NAME}, password: {password}")
            self.stdout.write("The password is shown only this once.")
            self.stdout.flush()
        sweep.retry_set_aside()
        reviews.retry_failed()
        accounts.forget_those_missed()
