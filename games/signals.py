"""How a match tells the layers above. Each is sent inside the change's transaction."""

from django.dispatch import Signal

#: `players`, who are about to sit down together with no invitation. A receiver may refuse it.
players_meeting = Signal()

#: `change`, which is about to be saved. A receiver may still set columns of its match.
match_changing = Signal()

#: `match`, whose last seat has been taken.
match_started = Signal()

#: `match`, and `seats`: those whose turn has just come.
turn_began = Signal()

#: `match`, which has finished or been aborted. It and its players are locked, so a receiver that
#: needs the tournament's lock enqueues a task instead.
match_ended = Signal()

#: `match`, and `by`: the player who has made the offer. An offer that completes an agreement ends
#: or starts a match instead.
draw_offered = Signal()
rematch_offered = Signal()
