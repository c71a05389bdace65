"""How the lobby tells the layers above."""

from django.dispatch import Signal

#: `challenge`, which has just been made. It is sent inside that transaction.
challenge_sent = Signal()

#: `challenge`, which has just stopped being pending. It is sent inside that transaction.
challenge_settled = Signal()

#: `player`, who has just blocked `blocked`. It is sent inside that transaction.
player_blocked = Signal()
