"""Sends what is due, tries again what failed, and keeps bad receivers from holding up good ones.

A webhook takes one thread at most, however much it is owed. Webhooks on one host share a queue
of a few threads, and so do all that are failing or slow.
"""

import time
from datetime import datetime, timedelta
from http import HTTPStatus
from urllib.parse import urlsplit
from uuid import UUID

from django.db import transaction
from django.db.models import Min
from django.utils import timezone

from api.webhooks import posting, subscribers
from api.webhooks.job_queues import run_queued
from api.webhooks.models import Delivery, DeliveryStatus, Webhook
from api.webhooks.signing import signed_headers
from foundation import steps

#: The wait after each failed attempt. After the last of them, one more attempt is made.
BACK_OFF_SECONDS = (5, 30, 120, 600, 3600, 4 * 3600, 12 * 3600)
#: Longer than sending can take.
LEASE = timedelta(seconds=posting.TIMEOUT_SECONDS + 5)
LOG_LIFETIME = timedelta(days=7)
AT_ONCE = 20
SLOW_SECONDS = 3


def send_due(*, webhook_id: str) -> None:
    for webhook in Webhook.objects.filter(pk=webhook_id):
        queue = "(ailing)" if webhook.is_ailing else urlsplit(webhook.url).netloc
        run_queued(queue, webhook_id, _send_batch)


def any_due(by: datetime) -> bool:
    return Delivery.objects.filter(due_at__lte=by).exists()


def webhooks_with_work() -> list[UUID]:
    """Those that have waited longest come first."""
    now = timezone.now()
    due = Delivery.objects.filter(due_at__lte=now).exclude(webhook__busy_until__gt=now)
    waiting = due.values("webhook").annotate(since=Min("due_at"))
    healthy, ailing = (
        waiting.filter(webhook__is_ailing=is_ailing).order_by("since")
        for is_ailing in (False, True)
    )
    return [row["webhook"] for row in (*healthy[:500], *ailing[:50])]


def clear_old_deliveries() -> None:
    steps.delete(Delivery.objects.filter(created_at__lt=timezone.now() - LOG_LIFETIME))


def _send_batch(webhook_id: str) -> bool:
    """True if more is due already, and the receiver is keeping up."""
    owed = Delivery.objects.filter(webhook=UUID(webhook_id)).order_by("due_at")
    webhook = Webhook.objects.filter(pk=webhook_id).first()
    if not (webhook and owed.filter(due_at__lte=timezone.now()).exists() and _lease(webhook)):
        return False
    _send(webhook, _still_owed(webhook, list(owed.filter(due_at__lte=timezone.now())[:AT_ONCE])))
    # Asked after the lease has ended, as the task of a delivery made meanwhile found it taken.
    return not webhook.is_ailing and owed.filter(due_at__lte=timezone.now()).exists()


def _lease(webhook: Webhook) -> bool:
    now = timezone.now()
    free = Webhook.objects.filter(pk=webhook.pk).exclude(busy_until__gt=now)
    return bool(free.update(busy_until=now + LEASE))


def _still_owed(webhook: Webhook, batch: list[Delivery]) -> list[Delivery]:
    """Drop what is about a player who has since revoked the app."""
    players = {delivery.player_id for delivery in batch if delivery.player_id}
    gone = {player for player in players if webhook not in subscribers.webhooks_covering(player)}
    if gone:
        webhook.deliveries.filter(player_id__in=gone, due_at__isnull=False).delete()
    return [delivery for delivery in batch if delivery.player_id not in gone]


def _send(webhook: Webhook, batch: list[Delivery]) -> None:
    started = time.monotonic()
    results = posting.post_all(webhook.url, [_signed(webhook, d) for d in batch]) if batch else []
    for delivery, result in zip(batch, results, strict=True):
        _note(delivery, result)
    is_slow = time.monotonic() - started > SLOW_SECONDS
    has_failed = bool(batch) and all(d.status != DeliveryStatus.DELIVERED for d in batch)
    webhook.is_ailing, row = is_slow or has_failed, Webhook.objects.filter(pk=webhook.pk)
    with transaction.atomic():  # deliveries before their webhook, as deleting it locks them
        Delivery.objects.bulk_update(batch, ["status", "attempts", "result", "due_at"])
        if HTTPStatus.GONE in results:  # the standard's way for a receiver to say "no more"
            pending = webhook.deliveries.filter(due_at__isnull=False)
            pending.update(status=DeliveryStatus.FAILED, due_at=None)
            row.update(is_active=False)
        row.update(busy_until=None, is_ailing=webhook.is_ailing)


def _signed(webhook: Webhook, delivery: Delivery) -> posting.Message:
    headers = signed_headers(
        secret=webhook.secret,
        message_id=str(delivery.pk),
        timestamp=int(time.time()),
        body=delivery.payload,
    )
    return posting.Message(headers, delivery.payload)


def _note(delivery: Delivery, result: posting.Result) -> None:
    delivery.result, delivery.attempts = str(result), delivery.attempts + 1
    if isinstance(result, int) and 200 <= result < 300:
        delivery.status, delivery.due_at = DeliveryStatus.DELIVERED, None
    elif delivery.attempts > len(BACK_OFF_SECONDS):
        delivery.status, delivery.due_at = DeliveryStatus.FAILED, None
    else:
        wait = timedelta(seconds=BACK_OFF_SECONDS[delivery.attempts - 1])
        delivery.due_at = timezone.now() + wait
