"""Round-robin tournaments, with playoffs that run themselves."""

from foundation import aliases

aliases.install()
