"""`stolik web`."""

import resource
import socket
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from config import parts, preparation
from config.supervisor import supervise


class Command(BaseCommand):
    help = "Run the web server alone."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: loopback")
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument(
            "--workers", type=int, default=1, help="web processes; more than one needs Redis"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        listener = self.listen(**options)
        preparation.check_redis()
        preparation.check_migrated()
        supervise(parts.web_servers(listener, options["workers"]))

    def listen(self, *, host: str, port: int, workers: int, **_options: Any) -> socket.socket:
        if workers < 1:
            raise CommandError("--workers must be at least 1.")
        if workers > 1 and not settings.REDIS_URL:
            raise CommandError("--workers above 1 needs REDIS_URL, for them to hear each other.")
        with suppress(ValueError, OSError):  # each socket is a file, and the usual limit is 1,024
            _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
        return parts.listen(host, port)
