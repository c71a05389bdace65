"""`stolik serve` as users run it: its own database, real workers and a real scheduler."""

import fcntl
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import httpx
import psycopg
import pytest

from tests.support.client import Site, eventually

ROOT = Path(__file__).parents[2]
ADMIN_PASSWORD = "the admin's test password"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def new_postgresql_database():
    server, name = os.environ["DATABASE_URL"], f"stolik_test_{uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server)._replace(path=f"/{name}").geturl()
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


class Stack(Site):
    """An installation: a data folder, an environment, and the processes started in it."""

    def __init__(self, folder, **environment):
        self.port, self.folder = free_port(), folder
        super().__init__(f"http://127.0.0.1:{self.port}")
        self.log = folder / "log"
        self.program = [sys.executable, str(ROOT / "manage.py")]
        self.environment = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "STOLIK_DATA_DIR": str(folder / "data"),
            "STOLIK_ADMIN_PASSWORD": ADMIN_PASSWORD,
            "STOLIK_RATE_LIMITS": "off",
            **environment,
        }
        self._own_database = None
        if os.environ.get("DATABASE_URL") and "DATABASE_URL" not in environment:
            self._own_database = self.closing.enter_context(new_postgresql_database())
            self.environment["DATABASE_URL"] = self._own_database

    def run(self, *arguments, **environment):
        """Run a `stolik` command to its end."""
        return subprocess.run(
            [*self.program, *map(str, arguments)],
            env={**self.environment, **environment},
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=180,
        )

    def spawn(self, *arguments):
        """Start a `stolik` command, in a process group that ends with this installation."""
        with self.log.open("a") as log:
            process = subprocess.Popen(
                [*self.program, *map(str, arguments)],
                env=self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self.closing.callback(kill_group, process)
        return process

    def serve(self, *arguments):
        self._spare_migrating()
        self.process = self.spawn("serve", "--port", self.port, *arguments)
        eventually(self._is_ready, seconds=120)
        return self

    def _spare_migrating(self):
        """Migrating takes most of a first start, so copy a database that one run has migrated.

        An installation outside the checkout, or one that has run a command, does it for real.
        """
        if (self.folder / "data").exists() or str(ROOT / "manage.py") not in self.program:
            return
        url, shared = self.environment.get("DATABASE_URL"), self.folder.parent
        shared = shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared
        if not url:
            (self.folder / "data").mkdir(mode=0o700)
            shutil.copy(_migrated(shared, "sqlite3"), self.folder / "data" / "stolik.sqlite3")
        elif url == self._own_database:
            with psycopg.connect(url) as database:
                if database.execute("SELECT to_regclass('django_migrations')").fetchone() == (
                    None,
                ):
                    database.execute(_migrated(shared, "sql").read_text())

    def _is_ready(self):
        assert self.process.poll() is None, self.log.read_text()
        return is_healthy(self)


def _migrated(folder, kind):
    """A migrated SQLite file, or the dump of a migrated PostgreSQL database."""
    file, work = folder / f"migrated.{kind}", folder / f"migrating-{kind}"
    with file.with_suffix(f".{kind}-lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not file.exists():
            work.mkdir(exist_ok=True)
            stack = Stack(work, **({"DATABASE_URL": ""} if kind == "sqlite3" else {}))
            with stack.closing:
                assert stack.run("migrate", "--skip-checks").returncode == 0
                _save(stack, file)
    return file


def _save(stack, file):
    if url := stack.environment["DATABASE_URL"]:
        dump = subprocess.check_output(["pg_dump", "--inserts", "--no-owner", url], text=True)
        file.write_text("\n".join(line for line in dump.splitlines() if line[:1] != "\\"))
    else:
        with closing(sqlite3.connect(stack.folder / "data" / "stolik.sqlite3")) as database:
            database.execute("VACUUM INTO ?", [str(file)])
    file.chmod(0o600)


def is_healthy(site):
    with suppress(httpx.TransportError):
        return site.http.get("/healthz", timeout=5).status_code == 200


def kill_group(process):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


@pytest.fixture(scope="session")
def start_stack(tmp_path_factory):
    """`with start_stack(**environment) as stack` is an installation with nothing running yet."""

    @contextmanager
    def start(**environment):
        stack = Stack(tmp_path_factory.mktemp("stack"), **environment)
        with stack.closing:
            yield stack

    return start


@pytest.fixture(scope="session")
def shared_stack(start_stack):
    with start_stack(STOLIK_WEBHOOKS_ALLOW_PRIVATE="on") as stack:
        yield stack.serve()


@pytest.fixture
def stack(shared_stack, monkeypatch):
    """A running server that tests share. It is a `Site`, and `stack.run(...)` runs a command."""
    with ExitStack() as opened:
        monkeypatch.setattr(shared_stack, "closing", opened)
        yield shared_stack
