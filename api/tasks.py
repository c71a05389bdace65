"""What workers do for the API."""

from api.models import KeyedRequest
from foundation import steps
from foundation.background import Queue, periodic


@periodic(Queue.BACKLOG, seconds=600)
def forget_old_answers() -> None:
    steps.delete(KeyedRequest.expired())
