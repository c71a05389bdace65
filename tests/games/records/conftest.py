"""Records in format 1, which every later version must still verify."""

from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def sample():
    return lambda name: (Path(__file__).parent / "samples" / name).read_text(encoding="utf-8")
