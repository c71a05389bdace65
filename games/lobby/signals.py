"""How the lobby tells the layers above."""

from django.dispatch import Signal

#: `challenge`, which has just been made. It is sent inside that transaction.
challenge_sent = Signal()
