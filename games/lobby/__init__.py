"""Finding a game: challenges, quick pairing and blocks."""
