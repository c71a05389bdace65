"""Sets up positions for the tests of the rules."""

from dataclasses import replace

import pytest

from stolik import IllegalMove
from stolik_flotylla import Flotylla
from stolik_flotylla.rules import FlotyllaRules
from stolik_kod import Kod
from stolik_kod.rules import STANDARD_DECK, Board, Card, Color, KodRules

ACROSS = "fleet A1-A5 C1-C4 E1-E3 G1-G3 I1-I2"
DOWN = "fleet A10-E10 A8-D8 A6-C6 H10-J10 I8-J8"
CELLS_ACROSS = "A1 A2 A3 A4 A5 C1 C2 C3 C4 E1 E2 E3 G1 G2 G3 I1 I2"
CELLS_DOWN = "A10 B10 C10 D10 E10 A8 B8 C8 D8 A6 B6 C6 H10 I10 J10 I8 J8"

#: Red and yellow wall in all the other colours, of which the supply has none left.
WALLED_IN = """
    K B B B B R
    B B G G R .
    G G G R . .
    G W Y . . .
    W Y . . . .
    Y . . . . .
"""


def position(drawing, *, card=".##/##./.#. GREEN", banned="", seats=2, **house_rules):
    """A game of Kod, drawn from A1, in which seat 0 holds `card` and is to move."""
    rows = ["".join(line.split()).ljust(7, ".") for line in drawing.strip().splitlines()]
    rules = KodRules(**house_rules)
    others = [str(other) for other in STANDARD_DECK.cards[1:]]
    game = Kod.redeal(rules, first_seat=0, secrets=others[:seats])
    return replace(
        game,
        cards=(Card.parse(card), *game.cards[1:]),
        board=Board("".join(rows).ljust(49, ".")),
        banned=frozenset(map(Color, banned)),
    )


def kod(**options):
    """A game of Kod before its first move."""
    return replace(position("K", **options), board=Board())


def flotylla(*, first_seat=0, **house_rules):
    """A game of Flotylla before either fleet is placed."""
    return Flotylla.deal(FlotyllaRules(**house_rules), first_seat=first_seat)


def battle(**options):
    """A game of Flotylla in which seat 0 has placed `ACROSS` and seat 1 `DOWN`."""
    return flotylla(**options).play(0, ACROSS).play(1, DOWN)


def play(game, moves):
    """Play moves that are parted by spaces, each for the seat whose turn it is."""
    for move in moves.split():
        game = game.play(game.to_move[0], move)
    return game


def refusal(game, move, *, seat=0):
    with pytest.raises(IllegalMove) as refused:
        game.play(seat, move)
    return refused.value


def listed(game, seat=0):
    return [str(move) for move in game.view(seat).legal_moves()]
