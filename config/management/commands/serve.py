"""`stolik serve`."""

import os
import signal
import threading
from argparse import SUPPRESS
from contextlib import closing, suppress
from http.client import HTTPConnection
from typing import Any

from django.conf import settings
from django.core.management import CommandParser, call_command

from config import preparation, processes
from config.management.commands import web
from config.supervisor import supervise


class Command(web.Command):
    help = "Migrate, then run the web server, the workers and the scheduler until Ctrl-C."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--until-input-ends", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, **options: Any) -> None:
        if options["until_input_ends"]:
            threading.Thread(target=_stop_when_input_ends, daemon=True).start()
        listener = self.listen(**options)
        preparation.check_games()
        preparation.check_redis()
        call_command("setup", stdout=self.stdout)
        preparation.warn_of_other_prefixes()
        url = processes.url_of(listener)
        settings.PUBLIC_URL = settings.PUBLIC_URL or url
        supervise(
            processes.web_servers(listener, options["workers"])
            | processes.workers(processes.WORKERS)
            | processes.scheduler(),
            once_started=lambda: self.announce(url),
        )

    def announce(self, url: str) -> bool:
        if not _answers(url):
            return False
        self.stdout.write("Stolik is ready. Ctrl-C stops it.")
        for name, path in (
            ("Play", "/"),
            ("GraphQL", "/graphql"),
            ("REST", "/api/v1/docs"),
            ("Admin", "/admin/"),
        ):
            self.stdout.write(f"  {name:<8} {settings.PUBLIC_URL}{path}")
        self.stdout.write(f"  {'Data':<8} {settings.DATA_DIR}")
        self.stdout.flush()
        return True


def _stop_when_input_ends() -> None:
    """`runserver` holds the other end, so however it dies, it leaves no server behind."""
    while os.read(0, 1024):
        pass
    os.kill(os.getpid(), signal.SIGTERM)


def _answers(url: str) -> bool:
    address = url.removeprefix("http://")
    with suppress(OSError), closing(HTTPConnection(address, timeout=1)) as server:
        server.request("GET", "/healthz")
        return server.getresponse().status == 200
    return False
