"""Kod, as a plug-in: its rules, bot, review, arena, API types, board and texts."""

from stolik_kod.rules import Kod

__all__ = ["Kod"]
