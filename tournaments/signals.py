"""How a tournament tells the layers above. Each is sent inside the change's transaction."""

from django.dispatch import Signal

#: `tournament`, `pairing` and `match`: an online game has just started.
game_ready = Signal()

#: `tournament` and `pairing`, which has a result from its match or its organiser, or a corrected
#: one. The forfeits that follow from a withdrawal do not send it.
game_finished = Signal()

#: `tournament`, `pairing` and `by`, who has recorded or corrected its result. It is not
#: sent where that ends a match, which tells its players itself.
result_entered = Signal()

#: `tournament`, which has its winner, and `by`: whose change decided it, if anyone's. A correction
#: that changes the winner, or a playoff that a correction made necessary, sends it again.
tournament_finished = Signal()

#: `tournament`, which had finished, and has games to play again after a correction.
tournament_reopened = Signal()
