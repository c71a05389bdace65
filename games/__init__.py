"""Matches: their rules, bots, storage and the services that change them."""
