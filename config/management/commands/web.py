"""`stolik web`."""

import socket
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from config import preparation, processes
from config.supervisor import supervise
from foundation import local_server


class Command(BaseCommand):
    help = "Run the web server alone."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: loopback")
        parser.add_argument("--port", type=int, help="default: $PORT, or 8000")
        parser.add_argument(
            "--workers", type=int, default=1, help="web processes; more than one needs Redis"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        listener = self.listen(**options)
        preparation.check_games()
        preparation.check_redis()
        preparation.check_migrated()
        preparation.warn_of_other_prefixes()
        supervise(processes.web_servers(listener, options["workers"]))

    def listen(
        self, *, host: str, port: int | None, workers: int, **_options: Any
    ) -> socket.socket:
        if workers < 1:
            raise CommandError("--workers must be at least 1.")
        if workers > 1 and not settings.REDIS_URL:
            raise CommandError("--workers above 1 needs REDIS_URL, for them to hear each other.")
        given = local_server.default_port() if port is None else str(port)
        if port is None and not given.isdecimal():
            raise CommandError("PORT must be a port number.")
        processes.raise_file_limit()
        listener = processes.listen(host, int(given))
        # With no Redis, workers publish their changes to one web process only.
        if not local_server.claim(processes.url_of(listener), alone=not settings.REDIS_URL):
            raise CommandError(
                f"Stolik already serves {settings.DATA_DIR}, at {local_server.running_at()}. "
                "Stop that one, or set another STOLIK_DATA_DIR."
            )
        return listener
