"""`stolik serve`."""

import socket
from contextlib import closing, suppress
from http.client import HTTPConnection
from typing import Any

from django.conf import settings
from django.core.management import call_command

from config import parts, preparation
from config.management.commands import web
from config.supervisor import supervise

_LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class Command(web.Command):
    help = "Migrate, then run the web server, the workers and the scheduler until Ctrl-C."

    def handle(self, *args: Any, **options: Any) -> None:
        listener = self.listen(**options)
        preparation.check_redis()
        call_command("setup", stdout=self.stdout)
        host, port = listener.getsockname()[:2]
        host = _LOOPBACK_FOR.get(host, host)
        shown = f"[{host}]" if listener.family == socket.AF_INET6 else host
        settings.PUBLIC_URL = settings.PUBLIC_URL or f"http://{shown}:{port}"
        supervise(
            parts.web_servers(listener, options["workers"])
            | parts.workers(parts.WORKERS)
            | parts.scheduler(),
            once_started=lambda: self.announce(host, port),
        )

    def announce(self, host: str, port: int) -> bool:
        if not _answers(host, port):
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


def _answers(host: str, port: int) -> bool:
    with suppress(OSError), closing(HTTPConnection(host, port, timeout=1)) as server:
        server.request("GET", "/healthz")
        return server.getresponse().status == 200
    return False
