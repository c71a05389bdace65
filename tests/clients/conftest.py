"""Runs clients as the separate programs that they are."""

import os
import shutil
import subprocess
from contextlib import ExitStack

import pytest

from tests.support.background import run_tasks
from tests.support.client import eventually
from tests.support.stack import ROOT, kill_group


class Program:
    def __init__(self, command, output, *, typed="", environment=(), **options):
        self._output = output
        with output.open("w") as file:
            self.process = subprocess.Popen(
                [str(part) for part in command],
                stdin=subprocess.PIPE,
                stdout=file,
                stderr=file,
                start_new_session=True,
                env={**os.environ, "NO_PROXY": "127.0.0.1", **dict(environment)},
                **options,
            )
        with self.process.stdin as keyboard:
            keyboard.write(typed.encode())

    @property
    def output(self):
        return self._output.read_text()

    def finish(self):
        """Be the server's workers until the program ends, and give what it printed."""
        eventually(lambda: run_tasks() or self.process.poll() is not None, seconds=180)
        assert self.process.returncode == 0, self.output
        return self.output


@pytest.fixture
def launch(site, tmp_path_factory):
    with ExitStack() as closing:

        def launch(*command, **options):
            program = Program(command, tmp_path_factory.mktemp("program") / "output", **options)
            closing.callback(kill_group, program.process)
            return program

        yield launch


def build_copy(root, folder):
    """A copy of an npm package, installed from its lock file and built against the schemas."""
    built = shutil.ignore_patterns("node_modules", "dist", "generated")
    shutil.copytree(ROOT / folder, root / folder, ignore=built)
    (root / "api/rest").mkdir(parents=True)
    for schema in ("api/schema.graphql", "api/rest/openapi.json"):
        shutil.copy(ROOT / schema, root / schema)
    for command in ("ci --no-audit --no-fund --prefer-offline --ignore-scripts", "run build"):
        npm = subprocess.run(
            ["npm", *command.split()], cwd=root / folder, capture_output=True, text=True
        )
        assert npm.returncode == 0, npm.stdout + npm.stderr
    return root / folder


@pytest.fixture(scope="session")
def typescript_example(tmp_path_factory):
    return build_copy(tmp_path_factory.mktemp("checkout"), "examples/typescript")


@pytest.fixture
def standard_clients(tmp_path):
    return build_copy(tmp_path, "tests/clients/javascript")
