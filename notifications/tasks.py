"""What workers do for inboxes."""

from foundation.background import Queue, periodic
from notifications.services import clearing, reminders


@periodic(Queue.REFEREE, seconds=10, has_work=reminders.has_work)
def sweep_reminders() -> None:
    reminders.sweep()


@periodic(Queue.BACKLOG, seconds=3600)
def clear_inboxes() -> None:
    clearing.clear_old()
