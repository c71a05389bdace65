"""Flotylla, as a plug-in: its rules, bot, review, arena, API types, board and texts."""

from stolik_flotylla.rules import Flotylla

__all__ = ["Flotylla"]
