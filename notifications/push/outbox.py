"""Records what is owed to devices, hands it to one worker at a time, and notes how it went."""

import random
from collections import Counter
from collections.abc import Collection, Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from foundation import presence, statements, steps
from foundation.background import TaskHandle
from notifications import reading
from notifications.models import Notification
from notifications.push import credentials, messages
from notifications.push.models import Device, Push, Service
from notifications.push.posting import TIMEOUT_SECONDS, Outcome, Verdict
from notifications.push.sign_ins import signed_in_devices

SEND: TaskHandle[[]] = TaskHandle()

#: Requests that one worker has open: in all, to one group of devices, and to failing devices.
AT_ONCE = 400
AT_ONCE_IN_A_GROUP = 20
AT_ONCE_FAILING = 200
#: The wait after each failure in a row. The last one repeats.
BACK_OFF_SECONDS = (10, 30, 120, 600, 1800)
#: Longer than sending can take: FCM may need an access token and the message, twice.
LEASE = timedelta(seconds=4 * TIMEOUT_SECONDS + 15)

_devices_of = statements.Lookup(Device.objects.only("id"), "player")


def record(notifications: Iterable[Notification]) -> None:
    """In the transaction of the change that they tell of."""
    pushes = [
        Push(device=device, notification_id=notification.pk, created_at=notification.created_at)
        for notification in notifications
        for device in _devices_of(notification.player_id)
    ]
    if pushes:
        statements.insert_many(pushes)
        SEND.enqueue()


@transaction.atomic
def record_test(device: Device) -> None:
    if not device.pushes.filter(notification_id=None).exists():
        device.pushes.create(created_at=timezone.now())
    SEND.enqueue()


def any_due(by: datetime) -> bool:
    return _due(by).exists()


def claim(*, besides: Collection[Device]) -> list[Device]:
    """Lease some devices that are owed a push, as far as the limits let them join those in hand."""
    groups = Counter(device.group for device in besides)
    full = [group for group, count in groups.items() if count >= AT_ONCE_IN_A_GROUP]
    due = _due(timezone.now()).exclude(group__in=full).order_by("wait_until")
    if sum(device.failures > 0 for device in besides) >= AT_ONCE_FAILING:
        due = due.filter(failures=0)
    room, chosen = min(AT_ONCE - len(besides), AT_ONCE_IN_A_GROUP), []
    if not (room and due.exists()):  # on SQLite, the transaction would take the write lock
        return []
    with transaction.atomic():
        for device in due.select_for_update(no_key=True, skip_locked=True)[:room]:
            groups[device.group] += 1
            if groups[device.group] <= AT_ONCE_IN_A_GROUP:
                chosen.append(device)
        leased = Device.objects.filter(pk__in=[device.pk for device in chosen])
        leased.update(wait_until=timezone.now() + LEASE)
    return chosen


def next_push(device: Device) -> tuple[Push, messages.Message] | None:
    """The oldest that is still worth sending to a leased device. With none, its lease ends."""
    pushes = list(device.pushes.order_by("pk")[: steps.ROWS])
    unread = reading.with_names().filter(player=device.player_id, is_read=False)
    by_id = unread.in_bulk([push.notification_id for push in pushes if push.notification_id])
    is_open = signed_in_devices().filter(pk=device.pk, player__is_active=True).exists()
    wanted = [p for p in pushes if is_open and _is_worth_sending(p, by_id.get(p.notification_id))]
    if outdated := {push.pk for push in pushes} - {push.pk for push in wanted}:
        device.pushes.filter(pk__in=outdated).delete()
    if not wanted:
        Device.objects.filter(pk=device.pk).update(wait_until=timezone.now())
        return None
    return wanted[0], messages.compose(device, wanted[0], by_id.get(wanted[0].notification_id))


def settle(device: Device, push: Push, outcome: Outcome) -> None:
    """Note how a push went, and end its device's lease."""
    row, now = Device.objects.filter(pk=device.pk), timezone.now()
    if outcome.verdict is Verdict.DEVICE_GONE:
        row.delete()
        return
    if outcome.verdict is Verdict.TRY_AGAIN:
        wait = max(outcome.wait_seconds, BACK_OFF_SECONDS[: device.failures + 1][-1])
        again = now + timedelta(seconds=wait * random.uniform(1, 1.2))  # so not all at once
        row.update(wait_until=again, failures=device.failures + 1, last_error=outcome.error)
    else:
        sent_at = now if outcome.verdict is Verdict.ACCEPTED else device.last_sent_at
        with transaction.atomic():  # pushes before their device, as deleting it locks them
            push.delete()
            row.update(wait_until=now, failures=0, last_error=outcome.error, last_sent_at=sent_at)
    used = device.service == Service.FCM and credentials.credentials_of(device.app)
    if outcome.error and used:
        credentials.note_error(used, outcome.error)


def clear_old_pushes() -> None:
    steps.delete(Push.objects.filter(created_at__lt=timezone.now() - messages.LIFETIME))


def _due(by: datetime) -> QuerySet[Device]:
    return Device.objects.filter(pk__in=Push.objects.values("device"), wait_until__lte=by)


def _is_worth_sending(push: Push, notification: Notification | None) -> bool:
    if (push.notification_id and not notification) or messages.seconds_left(push, notification) < 1:
        return False
    if notification and notification.match_id:
        return not presence.watching(notification.match_id, [notification.player_id])
    return True
