"""How a tournament tells the layers above. Each is sent inside the change's transaction."""

from django.dispatch import Signal

#: `tournament`, `pairing` and `match`: an online game has just started.
game_ready = Signal()

#: `tournament`, which has its winner. A correction that changes the winner, or a playoff that a
#: correction made necessary, sends it again.
tournament_finished = Signal()
