"""How the inbox tells the other channels. Each is sent inside the change's transaction."""

from django.dispatch import Signal

#: `notifications`, just stored, that are to be pushed: their players want that, and are not
#: watching the match. One that is read or replaced before it goes out is no longer worth sending.
notified = Signal()

#: `match`, and `players`: those on turn who were watching when it came, and have since gone.
turn_missed = Signal()

#: `match`, and `players`: those on turn whose time is running low.
time_ran_low = Signal()
