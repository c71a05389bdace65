"""HARD's search against one opponent: find a threat with no defence, and do not walk into one.

Values run from -1, a sure loss, to 1, a sure win. The ban is part of each position, so the threats
that it makes safe or unstoppable are found like any other.
"""

from random import Random

import numpy as np

from stolik_kod.bot.beliefs import Beliefs
from stolik_kod.bot.turn import Turn, shortlist

#: How many moves are tried against every reply, and how many of those against every attack.
CANDIDATES = 40
GUARDED = 8
#: The most attacks that are tried against every defence, over all of those moves.
ATTACKS = 240
#: The worth of a threat that leaves few defences, and of being one move nearer to the code.
PRESSURE = 0.2
PROGRESS = 0.02
#: How often the opponent is expected to find a forced win.
SHARPNESS = 0.8
#: Cards less likely than this are not searched for attacks.
PLAUSIBLE = 0.02


def duel(turn: Turn, beliefs: Beliefs, rng: Random) -> int:
    risks = beliefs.opponents[0] @ turn.leaves_win(beliefs.goals)
    costs = turn.greedy_costs(beliefs.own)
    moves = shortlist(costs + risks / (5 * PROGRESS), CANDIDATES, jitter=0.3, rng=rng)

    replies = turn.replies_to(moves)
    losing = replies.leaves_win(beliefs.own)[0]
    cornered = replies.share(losing)
    gains = np.where(cornered == 1, 1, PRESSURE * cornered**4)
    values = (1 - risks[moves]) * gains - risks[moves] - PROGRESS * costs[moves]

    chances = beliefs.opponents[0]
    plausible = chances >= min(PLAUSIBLE, chances.max())
    theirs = beliefs.goals[plausible[beliefs.goals.card]]
    best, best_value, attacks_left = 0, -np.inf, beliefs.affordable(ATTACKS)
    for index in np.argsort(-values, kind="stable")[:GUARDED]:
        if values[index] <= best_value or attacks_left <= 0:
            break
        safe = np.flatnonzero((replies.origin == index) & ~losing)
        near = theirs.within(2, turn.after[moves[[index]]])
        attacks = safe[(near.distances(replies.after[safe]) <= 1).any(axis=0)][:attacks_left]
        attacks_left -= len(attacks)
        value = values[index]
        if len(attacks):
            defences = replies.replies_to(attacks)
            forced = [defences.share(lost).max() == 1 for lost in defences.leaves_win(theirs)]
            value -= SHARPNESS * chances @ forced
        if value > best_value:
            best, best_value = index, value
    return int(moves[best])
