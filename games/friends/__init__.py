"""Friends, recent opponents, and the score between two players."""
