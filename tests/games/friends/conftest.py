"""Accounts, and a quick way to a result between them."""

from tests.games.ratings.conftest import beat, players, start  # noqa: F401
