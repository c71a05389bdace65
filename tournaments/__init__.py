"""Tournaments in several formats, with playoffs that run themselves."""

from foundation import aliases

aliases.install()
