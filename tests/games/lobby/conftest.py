"""Two accounts."""

import pytest


@pytest.fixture
def ala(site):
    return site.account("Ala")


@pytest.fixture
def ola(site):
    return site.account("Ola")
