"""What workers do for friendships."""

from foundation.background import Queue, periodic
from games.friends import services


@periodic(Queue.BACKLOG, seconds=3600)
def forget_old_requests() -> None:
    services.forget_old_requests()
