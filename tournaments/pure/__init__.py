"""Schedules, results and standings as a library: no Django, no clock and no randomness."""
