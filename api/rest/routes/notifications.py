"""A player's inbox, and what they choose to get."""

from api.rest.access import Choosing, Reader
from api.rest.paging import After, First, Page, page
from api.rest.routing import Routes
from api.types.describe import field, in_rest, output
from api.types.notifications import (
    AboutMatch,
    ByPush,
    InInbox,
    Notification,
    NotificationIds,
    NotificationSetting,
    OfKind,
    Unread,
)
from notifications import reading
from notifications.services import inbox as services

routes = Routes("Notifications", "A player's inbox, and what they choose to get.")


@in_rest("unreadCount")
@output
class UnreadCount:
    """How an inbox stands."""

    unread_count: int = field("How many notifications are unread.")


@routes.get("/me/notifications")
def my_notifications(
    player: Reader, unread: Unread = None, first: First = None, after: After = None
) -> Page[Notification]:
    """List the viewer's notifications, newest first."""
    found = reading.my_notifications(player=player, unread=unread)
    return page(found, Notification.listed, player, first, after)


@routes.get("/me/notifications/unread-count")
def my_unread_count(player: Reader) -> UnreadCount:
    """Count the viewer's unread notifications."""
    return UnreadCount(unread_count=reading.unread_count(player.pk))


@routes.post("/me/notifications/read", example={})
def mark_notifications_read(
    player: Choosing, ids: NotificationIds = None, match_id: AboutMatch = None
) -> UnreadCount:
    """Mark notifications as read. An empty body marks all of them. One that has been read or
    replaced meanwhile is passed over."""
    return UnreadCount(unread_count=services.mark_read(player=player, ids=ids, match_id=match_id))


@routes.get("/me/notification-settings")
def my_notification_settings(player: Reader) -> list[NotificationSetting]:
    """List where the viewer gets each kind of notification."""
    return list(map(NotificationSetting.of, reading.my_settings(player=player)))


@routes.patch("/me/notification-settings/{kind}", example={"push": False})
def change_notification_setting(
    player: Choosing, kind: OfKind, inbox: InInbox = None, push: ByPush = None
) -> NotificationSetting:
    """Choose where to get a kind of notification from now on."""
    setting = services.change_setting(player=player, kind=kind, inbox=inbox, push=push)
    return NotificationSetting.of(setting)
