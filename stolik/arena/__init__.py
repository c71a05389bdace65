"""What a contest in the arena is made of. A game's `arena` module can offer contests of its own.

Such a module has `add_options(parser)`, and `contest(options)`, which gives a `Contest` or raises
`ValueError` with a sentence for the user.
"""

from stolik.arena.contests import DEFAULT_GAMES, Contest, Stopwatch, dice, one_of, read_file
from stolik.arena.matchup import Matchup, add_matchup_options, matchup_options

__all__ = [
    "DEFAULT_GAMES",
    "Contest",
    "Matchup",
    "Stopwatch",
    "add_matchup_options",
    "dice",
    "matchup_options",
    "one_of",
    "read_file",
]
