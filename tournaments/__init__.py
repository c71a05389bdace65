"""Round-robin tournaments, with playoffs that run themselves."""
