"""Loads the fixtures, and decides what to do with a test whose tools are missing."""

import gc
import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

from tests.support.programs import find_chromium

# As the `stolik` command does.
gc.set_threshold(20_000)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

pytest_plugins = [
    "tests.support.background",
    "tests.support.database",
    "tests.support.site",
    "tests.support.stack",
    "tests.support.browser",
]

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")

#: A test with one of these marks needs more than Python.
NEEDS = {
    "browser": ("Chromium on PATH", find_chromium),
    "whole_browser": (
        "chromium on PATH, not only its headless shell",
        lambda: shutil.which("chromium"),
    ),
    "firefox": ("firefox-esr on PATH", lambda: shutil.which("firefox-esr")),
    "node": ("Node.js and npm on PATH", lambda: shutil.which("node") and shutil.which("npm")),
    "services": (
        "DATABASE_URL, REDIS_URL, and redis-server, pg_dump and git on PATH",
        lambda: (
            all(map(os.environ.get, ("DATABASE_URL", "REDIS_URL")))
            and all(map(shutil.which, ("redis-server", "pg_dump", "git")))
        ),
    ),
}


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test whose tools are missing")


def pytest_configure(config):
    for mark, (needed, _is_there) in NEEDS.items():
        config.addinivalue_line("markers", f"{mark}: needs {needed}")
    config.addinivalue_line("markers", "stack: starts real processes")
    config.addinivalue_line("markers", "pure: uses no database, so one run of it is enough")
    config.addinivalue_line("markers", "locking: the databases differ here, so CI runs it on both")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "chromium" in item.fixturenames:
            item.add_marker("browser")
        if "start_stack" in item.fixturenames:
            item.add_marker("stack")
        if "shared_stack" in item.fixturenames:  # or each test process would start its own
            item.add_marker(pytest.mark.xdist_group(item.path.stem))
        if not {"db", "start_stack"} & set(item.fixturenames):
            item.add_marker("pure")
        if hasattr(item.module, "at_once"):
            item.add_marker("locking")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    for mark, (needed, is_there) in NEEDS.items():
        if item.get_closest_marker(mark) and not is_there():
            stop = pytest.fail if item.config.getoption("--no-skips") else pytest.skip
            stop(f"needs {needed}")


def pytest_collection_finish():
    gc.freeze()  # modules and tests last for the whole run, so no collection need look at them


def pytest_sessionfinish():
    gc.freeze()  # or pytest ends with several seconds of collecting
