"""What workers do for the lobby."""

from foundation.background import Queue, periodic
from games.lobby.services import sweep


@periodic(Queue.REFEREE, seconds=1, has_work=sweep.has_work)
def sweep_lobby() -> None:
    sweep.sweep()


@periodic(Queue.BACKLOG, seconds=600)
def forget_settled() -> None:
    sweep.forget_settled()
