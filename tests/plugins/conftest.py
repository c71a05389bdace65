"""A server with many games installed."""

from contextlib import ExitStack

import pytest

from tests.plugins.installing import install_all


@pytest.fixture(scope="session")
def shared_house(start_stack, tmp_path_factory):
    environment = install_all(tmp_path_factory.mktemp("games"))
    spiel = "tic_tac_toe,kuhn_poker,matrix_rps,pig"
    with start_stack(**environment, RAFT_FAULTS="on", STOLIK_OPENSPIEL_GAMES=spiel) as stack:
        yield stack.serve()


@pytest.fixture
def house(shared_house, monkeypatch):
    with ExitStack() as closing:
        monkeypatch.setattr(shared_house, "closing", closing)
        yield shared_house
