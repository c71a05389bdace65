"""Every change to a match. Doors, tasks and the admin call these, and nothing else writes one."""

from games.services.endings import abort, call_off, put_out, resign
from games.services.moves import Played, SpelledMove, play
from games.services.offers import ask_rematch, decline_draw, decline_rematch, offer_draw
from games.services.seating import create_match, join_match, leave_match, start_match

__all__ = [
    "Played",
    "SpelledMove",
    "abort",
    "ask_rematch",
    "call_off",
    "create_match",
    "decline_draw",
    "decline_rematch",
    "join_match",
    "leave_match",
    "offer_draw",
    "play",
    "put_out",
    "resign",
    "start_match",
]
