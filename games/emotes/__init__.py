"""A fixed set of things to say in a match."""
