"""What one viewer knows of a game of Kod."""

from dataclasses import dataclass

from stolik import Exit, View
from stolik.grid import Cells
from stolik_kod.rules.board import Board
from stolik_kod.rules.cards import Card
from stolik_kod.rules.house_rules import KodRules
from stolik_kod.rules.moves import KodMove
from stolik_kod.rules.turns import Ban, legal_moves


@dataclass(frozen=True, kw_only=True)
class KodView(View):
    rules: KodRules
    seat: int | None
    to_move: tuple[int, ...]
    still_in: tuple[int, ...]
    exits: tuple[Exit, ...]
    move_count: int
    board: Board
    banned: Ban
    #: One for each seat; None where the viewer may not see it.
    cards: tuple[Card | None, ...]
    winning_cells: Cells

    def legal_moves(self) -> list[KodMove]:
        return legal_moves(self.board, self.banned) if self.seat in self.to_move else []

    def drawing(self) -> list[list[str]]:
        return [self.board.rows()]

    def notation(self, seat: int, notation: str) -> str:
        """Every move is public."""
        return notation

    def answer(self, seat: int, notation: str) -> None:
        """The referee answers none."""
