"""Measures the bots by letting them play, with no database."""
