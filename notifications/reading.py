"""Reads a player's inbox and settings."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet

from notifications.models import Kind, Notification, Setting
from players.models import Player


@dataclass(frozen=True)
class InboxUpdate:
    """One message of an inbox's stream."""

    notification: Notification | None
    unread_count: int
    #: Every change up to this moment has been sent.
    at: datetime
    is_caught_up: bool = False


def with_names() -> QuerySet[Notification]:
    """Notifications, with all that `notifications.wording` needs."""
    return Notification.objects.select_related("other", "tournament")


def my_notifications(*, player: Player, unread: bool | None = None) -> QuerySet[Notification]:
    mine = with_names().filter(player=player, in_inbox=True).order_by("-created_at", "-id")
    return mine if unread is None else mine.filter(is_read=not unread)


def unread_count(player_id: UUID) -> int:
    return Notification.objects.filter(player=player_id, in_inbox=True, is_read=False).count()


def my_settings(*, player: Player) -> list[Setting]:
    """One for every kind."""
    stored = {setting.kind: setting for setting in Setting.objects.filter(player=player)}
    return [stored.get(kind) or Setting(player=player, kind=kind) for kind in Kind]
