"""What a contest in the arena is made of. A game's `arena` module can offer contests of its own.

Such a module has `add_options(parser)`, and `contest(options)`, which gives a `Contest` or raises
`ValueError` with a sentence for the user.
"""

from stolik.arena.contests import DEFAULT_GAMES, Contest, Stopwatch, dice, one_of, read_file
from stolik.arena.table import Table, add_table_options, table_options

__all__ = [
    "DEFAULT_GAMES",
    "Contest",
    "Stopwatch",
    "Table",
    "add_table_options",
    "dice",
    "one_of",
    "read_file",
    "table_options",
]
