"""Kod: two to four players build their secret patterns from the same balls."""

from stolik_kod.rules.board import GRID, Board, Color
from stolik_kod.rules.cards import STANDARD_DECK, Card, Deck
from stolik_kod.rules.codes import placements, standing_codes
from stolik_kod.rules.game import Ending, Kod
from stolik_kod.rules.house_rules import KodRules
from stolik_kod.rules.moves import KodMove, Pass, Place, Slide, Swap
from stolik_kod.rules.refusals import Rule
from stolik_kod.rules.turns import legal_moves, make_move
from stolik_kod.rules.view import KodView

__all__ = [
    "GRID",
    "STANDARD_DECK",
    "Board",
    "Card",
    "Color",
    "Deck",
    "Ending",
    "Kod",
    "KodMove",
    "KodRules",
    "KodView",
    "Pass",
    "Place",
    "Rule",
    "Slide",
    "Swap",
    "legal_moves",
    "make_move",
    "placements",
    "standing_codes",
]
