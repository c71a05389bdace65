"""What workers do for webhooks."""

from api.webhooks import sending, subscribers
from foundation.background import Queue, enqueue, periodic, task


@task(Queue.OUTBOUND)
def send_deliveries(webhook_id: str) -> None:
    sending.send_due(webhook_id=webhook_id)


@periodic(Queue.OUTBOUND, seconds=2, has_work=sending.any_due)
def sweep_deliveries() -> None:
    for webhook_id in sending.webhooks_with_work():
        enqueue(send_deliveries, str(webhook_id))


@periodic(Queue.BACKLOG, seconds=3600)
def clear_away() -> None:
    sending.clear_old_deliveries()
    subscribers.recount_everyone()
