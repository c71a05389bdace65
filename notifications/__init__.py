"""Each player's inbox, and the push that carries it to their devices."""
