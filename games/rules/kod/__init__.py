"""Kod: two to four players build their secret patterns from the same balls."""

from games.rules.kod.board import GRID, Board, Color
from games.rules.kod.cards import STANDARD_DECK, Card, Deck
from games.rules.kod.codes import placements, standing_codes
from games.rules.kod.game import Kod
from games.rules.kod.house_rules import KodRules
from games.rules.kod.moves import KodMove, Pass, Place, Slide, Swap
from games.rules.kod.turns import legal_moves, make_move
from games.rules.kod.view import KodView

__all__ = [
    "GRID",
    "STANDARD_DECK",
    "Board",
    "Card",
    "Color",
    "Deck",
    "Kod",
    "KodMove",
    "KodRules",
    "KodView",
    "Pass",
    "Place",
    "Slide",
    "Swap",
    "legal_moves",
    "make_move",
    "placements",
    "standing_codes",
]
