"""What a turn of Kod may do to the board. Cards play no part in it."""

from stolik import IllegalMove, UnreadableMove
from stolik import Phrase as _
from stolik.grid import Cell, each
from stolik_kod.rules.board import GRID, SUPPLY_COLORS, Board, Color, in_order
from stolik_kod.rules.house_rules import KodRules
from stolik_kod.rules.moves import KodMove, Pass, Place, Slide, Swap
from stolik_kod.rules.refusals import Rule

Ban = frozenset[Color]


def legal_moves(board: Board, banned: Ban) -> list[KodMove]:
    """Every legal move, without claims."""
    colors = [color for color in SUPPLY_COLORS if color not in banned and board.supply(color)]
    moves: list[KodMove] = [
        Place(color, cell) for color in colors for cell in each(GRID.beside(board.taken))
    ]
    for cell in each(board.taken):
        ball = board.at(cell)
        if ball in banned:
            continue
        ends = board.reach(cell) & GRID.beside(board.taken ^ 1 << cell)
        moves += [Slide(cell, end) for end in each(ends)]
        if ball is not Color.BLACK:
            moves += [Swap(cell, color) for color in colors if color is not ball]
    return moves or [Pass()]


def make_move(board: Board, banned: Ban, move: KodMove, rules: KodRules) -> tuple[Board, Ban]:
    """The board and the ban after a move, or `IllegalMove`."""
    match move:
        case Place(color, cell):
            GRID.check(cell)
            _check_ban(banned, color)
            _check_supply(board, color)
            _check_landing(board, cell)
            return board.put(cell, color), frozenset({color})
        case Slide(start, end):
            GRID.check(start, end)
            ball = _ball_on(board, start)
            _check_ban(banned, ball)
            if start == end:
                raise IllegalMove(Rule.SAME_CELL)
            lifted = board.put(start, None)
            _check_landing(lifted, end)
            if not board.reach(start) >> end & 1:
                raise IllegalMove(Rule.NO_PATH, cell=GRID.names[end])
            return lifted.put(end, ball), frozenset({ball})
        case Swap(cell, color):
            GRID.check(cell)
            ball = _ball_on(board, cell)
            if ball is Color.BLACK:
                raise IllegalMove(Rule.BLACK_STAYS)
            if ball is color:
                raise IllegalMove(Rule.SAME_COLOR, cell=GRID.names[cell])
            _check_ban(banned, ball, color)
            _check_supply(board, color)
            used = {ball, color} if rules.swap_bans_both else {color}
            return board.put(cell, color), frozenset(used)
        case Pass(claim):
            if legal_moves(board, banned) != [Pass()]:
                raise IllegalMove(Rule.MUST_MOVE)
            if claim:
                raise IllegalMove(Rule.PASS_CANNOT_CLAIM)
            return board, frozenset()
    raise UnreadableMove(_("That move belongs to another game. Place, slide or swap a ball."))


def _ball_on(board: Board, cell: Cell) -> Color:
    ball = board.at(cell)
    if ball is None:
        raise IllegalMove(Rule.CELL_EMPTY, cell=GRID.names[cell])
    return ball


def _check_ban(banned: Ban, *colors: Color) -> None:
    if used := banned.intersection(colors):
        raise IllegalMove(Rule.COLOR_BANNED, colors=tuple(c.label for c in in_order(used)))


def _check_supply(board: Board, color: Color) -> None:
    if not board.supply(color):
        raise IllegalMove(Rule.SUPPLY_EMPTY, color=color.label)


def _check_landing(board: Board, cell: Cell) -> None:
    if board.at(cell):
        raise IllegalMove(Rule.CELL_TAKEN, cell=GRID.names[cell])
    if not GRID.beside(1 << cell) & board.taken:
        raise IllegalMove(Rule.NOT_NEXT_TO_BALL, cell=GRID.names[cell])
