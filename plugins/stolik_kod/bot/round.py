"""HARD's search at a table of three or four: play the round out, and see what is left to it.

No threat survives several opponents who each play their best defence. So they are taken to play
carefully towards the card that each most likely holds, and a *line* is one way that can go.
"""

from random import Random

import numpy as np

from stolik_kod.bot.beliefs import Beliefs
from stolik_kod.bot.bitboards import Floats, Indices, beside, count
from stolik_kod.bot.positions import BLACK
from stolik_kod.bot.turn import Turn, careful, shortlist

#: How many lines are followed through the first, a middle and the last opponent's turn.
FIRST_LINES, MIDDLE_LINES, LAST_LINES = 40, 32, 12
#: The worth of leaving the last opponent few safe moves, and of being one move nearer to the code.
PRESSURE = 0.02
PROGRESS = 0.004
#: Sliding black away is the usual defence, so each free side of it counts as part of a move.
LOOSE_BLACK = 0.25


def play_round(turn: Turn, beliefs: Beliefs, rng: Random) -> int:
    risks = beliefs.opponents[0] @ turn.leaves_win(beliefs.goals)
    free_sides = count(beside(turn.after.balls[BLACK]) & ~turn.after.taken)
    costs = turn.greedy_costs(beliefs.own) + LOOSE_BLACK * free_sides
    moves = shortlist(costs + 30 * risks, beliefs.affordable(FIRST_LINES), jitter=1.5, rng=rng)
    values = (1 - risks[moves]) * _outlook(turn, moves, beliefs) - risks[moves]
    return int(moves[np.argmax(values - PROGRESS * costs[moves])])


def _outlook(turn: Turn, moves: Indices, beliefs: Beliefs) -> Floats:
    """For each move, the chance of a win at the bot's next turn, less that of a loss before it."""
    values = np.zeros(len(moves))
    # Each line has the move that began it, its chance, and its latest move in `turn`.
    began, chances, latest = np.arange(len(moves)), np.ones(len(moves)), moves
    for place, opponent in enumerate(beliefs.opponents, 1):
        turn = turn.replies_to(latest)
        card = int(opponent.argmax())
        leaves_win = turn.leaves_win(beliefs.goals)
        greed = turn.greedy_costs(beliefs.goals.of_card(card))
        latest = turn.cheapest(careful(greed, np.delete(leaves_win, card, axis=0)))
        line = turn.origin[latest]
        began, chances = began[line], (chances / np.bincount(line))[line]

        still_to_move = beliefs.opponents[place:]
        if not still_to_move:
            pressure = PRESSURE * turn.share(np.logical_or.reduce(leaves_win))[line] ** 8
            np.add.at(values, began, chances * np.maximum(leaves_win[0, latest], pressure))
            break
        losses = still_to_move[0] @ leaves_win[:, latest]
        np.add.at(values, began, -chances * losses)
        chances *= 1 - losses

        promise, width = chances, MIDDLE_LINES
        if len(still_to_move) == 1:
            threats = (beliefs.own.distances(turn.after[latest]) == 1).sum(axis=0)
            promise, width = chances * (threats**2 + 0.01), LAST_LINES
        kept = np.argsort(-promise, kind="stable")[: beliefs.affordable(width)]
        began, chances, latest = began[kept], chances[kept], latest[kept]
    return values
