"""How a match tells the floors above. Each is sent inside the change's transaction."""

from django.dispatch import Signal

#: `match`, and `seats`: those whose turn has just come.
turn_began = Signal()

#: `match`, which has finished or been aborted. It and its players are locked, so a receiver that
#: needs the tournament's lock enqueues a task instead.
match_ended = Signal()
