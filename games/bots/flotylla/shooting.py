"""Where each level fires."""

from random import Random

import numpy as np

from games.bots import Level
from games.bots.flotylla.evidence import Evidence
from games.bots.flotylla.odds import odds
from games.rules.grid import Cell


def aim(level: Level, evidence: Evidence, rng: Random) -> Cell:
    hit = odds(evidence).hit
    share = {Level.EASY: 0.2, Level.MEDIUM: 0.6, Level.HARD: 0.999}[level]
    return int(rng.choice(np.flatnonzero(hit >= share * hit.max()).tolist()))
