"""People and bots, and the tokens by which they are known."""
