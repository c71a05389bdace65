"""Runs clients as the separate programs that they are."""

import os
import re
import shutil
import subprocess
from contextlib import ExitStack

import pytest

from tests.support.background import run_tasks
from tests.support.client import eventually
from tests.support.stack import ROOT, kill_group

#: Or each test process would install and build the npm packages for itself.
one_build = pytest.mark.xdist_group("typescript")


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
def launch(tmp_path_factory):
    with ExitStack() as closing:

        def launch(*command, **options):
            program = Program(command, tmp_path_factory.mktemp("program") / "output", **options)
            closing.callback(kill_group, program.process)
            return program

        yield launch


def npm(folder, command, *arguments):
    quiet = ["--no-audit", "--no-fund", "--prefer-offline"]
    ran = subprocess.run(
        ["npm", *quiet, *command.split(), *arguments], cwd=folder, capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr


def copy_of(folder, checkout):
    built = ("node_modules", "dist", "generated", "generated.ts", "*.tgz")
    return shutil.copytree(ROOT / folder, checkout / folder, ignore=shutil.ignore_patterns(*built))


@pytest.fixture(scope="session")
def checkout(tmp_path_factory):
    """Where the npm packages are built, beside the schemas that they are built against."""
    checkout = tmp_path_factory.mktemp("checkout")
    (checkout / "api/rest").mkdir(parents=True)
    for schema in ("api/schema.graphql", "api/rest/openapi.json"):
        shutil.copy(ROOT / schema, checkout / schema)
    return checkout


@pytest.fixture(scope="session")
def sdk(checkout):
    """The SDK's folder, with the tarball that `npm pack` has made."""
    folder = copy_of("sdk/typescript", checkout)
    npm(folder, "ci --ignore-scripts")
    npm(folder, "pack")
    return folder


@pytest.fixture(scope="session")
def example(sdk, tmp_path_factory):
    """A project of its own that has installed the tarball, and compiled against its types."""
    folder = copy_of("examples/typescript", tmp_path_factory.mktemp("app"))
    shutil.copy(ROOT / "tests/clients/javascript/sdk/types.ts", folder)
    npm(folder, "install --ignore-scripts", *sdk.glob("*.tgz"))
    npm(folder, "run build")
    return folder


@pytest.fixture(scope="session")
def javascript(checkout, example):
    """The tests in JavaScript, with their libraries, the installed SDK and the guide's files."""
    folder = copy_of("tests/clients/javascript", checkout)
    npm(folder, "ci --ignore-scripts")
    (folder / "node_modules/@stolik").symlink_to(example / "node_modules/@stolik")
    npm(folder, "run build")
    (folder / "generated/guide").mkdir()
    guide = (ROOT / "docs/graphql-clients.md").read_text()
    for code in re.findall(r"^```js\n(.*?)^```", guide, re.S | re.M):
        (folder / "generated/guide" / code.split()[1]).write_text(code)
    return folder
