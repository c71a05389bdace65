"""What a push says, in its device's language, whichever service carries it."""

import hashlib
from base64 import urlsafe_b64encode
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone, translation
from django.utils.translation import gettext as _

from notifications import reading, wording
from notifications.models import Notification
from notifications.push.models import Device, Push

#: How long a push waits for a service that is down, and then for a device that is off.
LIFETIME = timedelta(days=3)
TEST_LIFETIME = timedelta(minutes=10)


@dataclass(frozen=True)
class Message:
    title: str
    text: str
    link: str
    language: str
    unread_count: int
    #: A later message with the same one takes this one's place.
    tag: str
    ttl_seconds: int
    #: Its kind and ids, by the API's names.
    data: dict[str, str]


def seconds_left(push: Push, notification: Notification | None) -> int:
    ends = push.created_at + (LIFETIME if notification else TEST_LIFETIME)
    if notification and notification.expires_at:
        ends = min(ends, notification.expires_at)
    return int((ends - timezone.now()).total_seconds())


def compose(device: Device, push: Push, notification: Notification | None) -> Message:
    """With no notification, it is a test."""
    with translation.override(device.language):
        return Message(
            title=wording.title(notification) if notification else _("Push works"),
            text=wording.text(notification) if notification else _("This is your test."),
            link=wording.link(notification) if notification else "/inbox/",
            language=device.language,
            unread_count=reading.unread_count(device.player_id),
            tag=_tag(notification.topic if notification else "test"),
            ttl_seconds=max(0, seconds_left(push, notification)),
            data=_data(notification) if notification else {"kind": "TEST"},
        )


def _tag(topic: str) -> str:
    """Web Push allows 32 characters of base64url, and shows them to the push service."""
    return urlsafe_b64encode(hashlib.sha256(topic.encode()).digest()[:24]).decode()


def _data(notification: Notification) -> dict[str, str]:
    facts = {
        "kind": notification.kind,
        "notificationId": notification.pk,
        "matchId": notification.match_id,
        "challengeId": notification.challenge_id,
        "tournamentId": notification.tournament_id,
    }
    return {name: str(value) for name, value in facts.items() if value}
