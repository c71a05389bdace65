"""Finding a game."""
