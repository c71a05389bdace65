"""Plays seeded games of Flotylla and Kod under all house rules, with seats leaving on the way."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from random import Random

from stolik import AnyGame, EndReason
from stolik_flotylla import Flotylla
from stolik_flotylla.rules import Fire, FlotyllaRules, SunkReport
from stolik_kod import Kod
from stolik_kod.rules import Color, Deck, KodRules, Pass, Place, placements

SCATTERED_DECK = Deck.parse(
    "scattered",
    """
    #.#/.#./#.# RED
    ##.## / ..#.. YELLOW
    #...#/...../..#../...../#...# BLUE
    ##.#/##.. GREEN
    ###/.../##. RED
    """,
)

YES_NO = (False, True)
SETUPS = [
    *(
        (Flotylla, 2, FlotyllaRules(ships_may_touch=a, extra_shot_on_hit=b, sunk_report=report))
        for a, b, report in product(YES_NO, YES_NO, SunkReport)
    ),
    *(
        (
            Kod,
            seats,
            KodRules(
                must_claim=a, allow_mirror=b, diagonals_spoil=c, swap_bans_both=d, move_limit=24
            ),
        )
        for seats, a, b, c, d in product(Kod.seat_counts, *[YES_NO] * 4)
    ),
    *((Kod, seats, KodRules(deck=SCATTERED_DECK, move_limit=60)) for seats in Kod.seat_counts),
]

LEAVING = (EndReason.RESIGNATION, EndReason.TIMEOUT, EndReason.FORFEIT)


@dataclass(frozen=True)
class Moment:
    game: AnyGame
    #: The (seat, notation) pairs that led here.
    moves: tuple[tuple[int, str], ...] = ()


@cache
def stories(kind):
    """Two rounds of games, one for each setup, as every moment from the deal to the end."""
    played = [
        list(_story(kind, seats, rules, Random(seed)))
        for seed, (game, seats, rules) in enumerate(SETUPS * 2)
        if game is kind
    ]
    assert any(story[-1].moves for story in played), f"No move of {kind.title} was played."
    return played


def moments(kind):
    return [moment for story in stories(kind) for moment in story]


def _story(kind, seats, rules, rng):
    game = kind.deal(rules, seats=seats, first_seat=rng.randrange(seats), rng=rng)
    choose, patience = {Flotylla: (_fire, 120), Kod: (_build, 40)}[kind]
    moves = ()
    yield Moment(game)
    while not game.outcome:
        if rng.randrange(patience):
            seat = rng.choice(game.to_move)
            move = choose(game, seat, rng).settled(rules, rng)
            game, moves = game.play(seat, move), (*moves, (seat, str(move)))
        else:
            leavers = rng.sample(game.still_in, rng.choice((1, 1, 2)))
            game = game.drop_out(leavers, rng.choice(LEAVING))
        yield Moment(game, moves)


def _fire(game, seat, rng):
    """Peeks half of the time, which keeps a game short."""
    legal = game.view(seat).legal_moves()
    ships = sum(ship.cells for ship in game.fleets[1 - seat])
    hits = [move for move in legal if isinstance(move, Fire) and ships >> move.cell & 1]
    return rng.choice(hits if hits and rng.random() < 0.5 else legal)


def _build(game, seat, rng):
    """Mostly fills one laying of its own pattern, so that some games are won."""
    legal, card, balls = game.view(seat).legal_moves(), game.cards[seat], game.board.balls
    color = [color for color in Color if color is not card.forbidden][seat % 3]
    useful = balls[color] | balls[Color.BLACK]
    target = max(
        (cells for cells, _border in placements(card, False, False) if cells & balls[Color.BLACK]),
        key=lambda cells: (not cells & game.board.taken & ~useful, (cells & useful).bit_count()),
        default=0,
    )
    fills = [m for m in legal if isinstance(m, Place) and m.color is color and target >> m.cell & 1]
    if fills and rng.random() < 0.6:
        return replace(rng.choice(fills), claim=(target & useful).bit_count() == 4)
    move = rng.choice(legal)
    return replace(move, claim=move != Pass() and rng.random() < 0.02)
