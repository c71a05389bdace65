"""Sets up positions, and lets bots play them out."""

from dataclasses import replace
from random import Random

from stolik import Level
from stolik.bots import choose_move
from stolik_flotylla.rules import Flotylla, FlotyllaRules
from stolik_kod.rules import STANDARD_DECK, Board, Card, Color, Deck, Kod, KodRules

FLEET = "fleet A1-A5 C1-C4 E1-E3 G1-G3 I1-I2"

ELL = Card.parse("#.../#### BLUE")
CUP = Card.parse("#.#/### RED")
SCATTERED_DECK = Deck.parse(
    "scattered",
    """
    #.#/.#./#.# RED
    ##.## /..#.. YELLOW
    #...#/...../..#../...../#...# BLUE
    ###/.../##. GREEN
    ##### RED
    """,
)


def bot_move(game, level, seed=0, history=()):
    return choose_move(game, game.to_move[0], Level(level), history, Random(seed))


def play_out(game, levels, seed=0, history=(), most=1000):
    """The game and all its moves, after bots have played to the end or made `most` moves."""
    history = list(history)
    for number in range(most):
        if game.outcome:
            break
        seat = game.to_move[0]
        history.append((seat, str(bot_move(game, levels[seat], f"{seed} {number}", history))))
        game = game.play(*history[-1])
    return game, history


def under_fire(fleet, shots="", **rules):
    """Flotylla, where seat 0 has fired these shots at the fleet and is to fire again."""
    game = Flotylla.deal(FlotyllaRules(**rules), first_seat=0).play(0, FLEET).play(1, fleet)
    for shot in shots.split():
        game = fire(game, shot)
    return game


def fire(game, shot):
    return replace(game.play(0, shot), turn=0)


def kod(drawing="", *, cards=(ELL, CUP), banned="", deck=STANDARD_DECK, **rules):
    """Kod with seat 0 to move. The drawing is the board's top left corner."""
    start = Kod.redeal(KodRules(deck=deck, **rules), first_seat=0, secrets=list(map(str, cards)))
    rows = ["".join(row.split()).ljust(7, ".") for row in drawing.strip().splitlines()]
    board = Board("".join(rows).ljust(49, ".")) if rows else Board()
    return replace(start, board=board, banned=frozenset(map(Color, banned)))


def winning_moves(game):
    """By the referee's word alone."""
    seat = game.turn
    claims = [f"{move}!" for move in game.view(seat).legal_moves() if str(move) != "pass"]
    ends = {claim: game.play(seat, claim).outcome for claim in claims}
    return {claim[:-1] for claim, end in ends.items() if end and end.winner == seat}
