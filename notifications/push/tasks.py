"""What workers do for push."""

from foundation.background import Queue, periodic
from notifications.push import devices, outbox, sending


@outbox.SEND.bind
@periodic(Queue.OUTBOUND, seconds=2, has_work=outbox.any_due)
def send_pushes() -> None:
    """It is its own sweep."""
    sending.send_due()


@periodic(Queue.BACKLOG, seconds=3600)
def clear_away() -> None:
    outbox.clear_old_pushes()
    devices.clear_old_devices()
