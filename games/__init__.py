"""Matches of any installed game: their storage, and the services that change them."""

from foundation import aliases

aliases.install()
