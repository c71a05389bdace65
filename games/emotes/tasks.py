"""What workers do for emotes."""

from foundation.background import Queue, periodic
from games.emotes import muting


@periodic(Queue.BACKLOG, seconds=3600, has_work=muting.any_spent)
def forget_spent_mutes() -> None:
    muting.forget_spent()
