"""Accounts, and a quick way to a result between them."""

import pytest


@pytest.fixture
def players(site):
    return [site.account(name) for name in ("Ala", "Ola", "Ela", "Ula")]


@pytest.fixture
def start():
    def start(host, *others, game="KOD", movers=None, **options):
        """A match in which each of the first `movers` seats, or all, has made a move."""
        match = host.create(game, seats=1 + len(others), firstSeat=0, **options)["match"]
        for other in others:
            other.join(code=match["inviteCode"])
        for player in (host, *others)[:movers]:
            player.first_move(match["id"])
        return match["id"]

    return start


@pytest.fixture
def beat(start):
    def beat(winner, loser, **options):
        id = start(winner, loser, **options)
        assert loser.act("resign", id)["error"] is None
        return id

    return beat
