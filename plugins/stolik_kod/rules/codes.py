"""Finds where a card's code stands."""

from functools import lru_cache

from stolik.grid import Cells, cells_of
from stolik_kod.rules.board import CODE_COLORS, GRID, Board, Color
from stolik_kod.rules.cards import Card
from stolik_kod.rules.house_rules import KodRules


def standing_codes(board: Board, card: Card, rules: KodRules) -> set[Cells]:
    """Each set of five cells on which the code stands."""
    balls = board.balls
    black, grey = balls[Color.BLACK], balls[Color.GREY]
    colors = [balls[color] for color in CODE_COLORS if color is not card.forbidden]
    return {
        cells
        for cells, border in placements(card, rules.allow_mirror, rules.diagonals_spoil)
        if cells & black
        for color in colors
        if not cells & ~(color | grey | black) and not border & color
    }


@lru_cache(maxsize=1024)
def placements(card: Card, mirror: bool, corners: bool) -> tuple[tuple[Cells, Cells], ...]:
    """Each way to lay the pattern on the board, with the cells where its colour would spoil it."""
    shapes = [card.cells, frozenset((y, -x) for y, x in card.cells)] if mirror else [card.cells]
    laid: set[Cells] = set()
    for shape in shapes:
        turned = shape
        for _quarter in range(4):
            turned = frozenset((x, -y) for y, x in turned)
            laid.update(_shifts(turned))
    border = GRID.around if corners else GRID.beside
    return tuple((cells, border(cells)) for cells in sorted(laid))


def _shifts(shape: frozenset[tuple[int, int]]) -> list[Cells]:
    ys, xs = zip(*shape, strict=True)
    return [
        cells_of((y + down) * GRID.size + x + right for y, x in shape)
        for down in range(-min(ys), GRID.size - max(ys))
        for right in range(-min(xs), GRID.size - max(xs))
    ]
