"""People and bots, and the tokens by which they are known."""

from foundation import aliases

aliases.install()
