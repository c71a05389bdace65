"""What no game may exceed. `docs/games.md` lists these."""

SEATS = range(2, 9)
#: Of a game, an ending, a refusal or a house rule.
NAME_LENGTH = 40
#: Of a title, a label or a referee's answer.
LABEL_LENGTH = 80
SUMMARY_LENGTH = 200
NOTATION_LENGTH = 500
SECRET_LENGTH = 160
#: A match that gets this far is drawn.
MOVES = 10_000
POINTS = 1_000
TYPICAL_MINUTES = 24 * 60
#: Of a state or a view, as JSON.
STATE_BYTES = 256 * 1024
GRID_SIDE = 32
HOUSE_RULES = 40
#: Of a house rule that is a text, and of one that is a list.
OPTION_TEXT_LENGTH = 200
OPTION_ITEMS = 64
