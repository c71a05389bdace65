"""What one viewer knows of a game of Kod."""

from dataclasses import dataclass

from games.rules.game import Exit, View
from games.rules.grid import Cells
from games.rules.kod.board import Board
from games.rules.kod.cards import Card
from games.rules.kod.house_rules import KodRules
from games.rules.kod.moves import KodMove
from games.rules.kod.turns import Ban, legal_moves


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
