"""What workers do for players."""

from foundation.background import Queue, periodic
from players import keys


@periodic(Queue.BACKLOG, seconds=600)
def forget_old_keys() -> None:
    keys.forget_old_keys()
