"""Kod once more, slowly and obviously, sharing no code with the referee that it checks.

A cell is (row, column), a board maps cells to ball letters, and a pattern is a set of cells.
"""

from collections import Counter

CELLS = [(row, column) for row in range(7) for column in range(7)]
BOX = Counter(R=6, Y=6, B=6, G=6, W=2, K=1)
SIDES = [(-1, 0), (1, 0), (0, -1), (0, 1)]
CORNERS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]


def name(cell):
    return f"{'ABCDEFG'[cell[0]]}{cell[1] + 1}"


def read(rows):
    """The marks in a drawing, by cell."""
    return {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row) if mark != "."}


def around(cell, steps=SIDES):
    return {(cell[0] + down, cell[1] + right) for down, right in steps}


def reachable(board, start):
    seen, waiting = {start}, [start]
    while waiting:
        for cell in around(waiting.pop()):
            if cell in CELLS and cell not in board and cell not in seen:
                seen.add(cell)
                waiting.append(cell)
    return seen - {start}


def moves(board, banned, *, swap_bans_both=True):
    """Every legal move, as {notation: (the board after it, the colours that it bans)}."""
    supply = [color for color in BOX - Counter(board.values()) if color not in banned]
    found = {}
    for cell in CELLS:
        if cell not in board and around(cell) & board.keys():
            for color in supply:
                found[f"{color}@{name(cell)}"] = board | {cell: color}, {color}
    for cell, ball in board.items():
        if ball in banned:
            continue
        others = {other: color for other, color in board.items() if other != cell}
        for end in reachable(board, cell):
            if around(end) & others.keys():
                found[f"{name(cell)}-{name(end)}"] = others | {end: ball}, {ball}
        for color in supply:
            if ball not in ("K", color):
                ban = {ball, color} if swap_bans_both else {color}
                found[f"{name(cell)}={color}"] = others | {cell: color}, ban
    return found or {"pass": (board, set())}


def turnings(pattern, *, allow_mirror=False):
    shapes = [set(pattern)]
    for _ in range(3):
        shapes.append({(column, -row) for row, column in shapes[-1]})
    if allow_mirror:
        shapes += [{(row, -column) for row, column in shape} for shape in shapes]
    return shapes


def codes(board, pattern, forbidden, *, allow_mirror=False, diagonals_spoil=False):
    """Every five cells on which the card's code stands."""
    steps = SIDES + CORNERS if diagonals_spoil else SIDES
    found = set()
    for shape in turnings(pattern, allow_mirror=allow_mirror):
        top, left = min(shape)
        for row, column in board:
            cells = {(r - top + row, c - left + column) for r, c in shape}
            balls = [board.get(cell) for cell in cells]
            if "K" not in balls:
                continue
            beside = {near for cell in cells for near in around(cell, steps)} - cells
            for color in set("RYBG") - {forbidden}:
                filled = all(ball in ("K", "W", color) for ball in balls)
                spoiled = any(board.get(cell) == color for cell in beside)
                if filled and not spoiled:
                    found.add(frozenset(cells))
    return found
