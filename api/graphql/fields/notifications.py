"""A player's inbox, and what they choose to get."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from django.db.models import QuerySet

from api.graphql.context import Info
from api.graphql.paging import Connection, connection
from api.graphql.payloads import Payload, mutation, subscription
from api.streams.notifications import follow_notifications
from api.types.arguments import Since
from api.types.describe import field, output, resolver
from api.types.notifications import (
    AboutMatch,
    ByPush,
    InInbox,
    Notification,
    NotificationIds,
    NotificationSetting,
    NotificationUpdate,
    OfKind,
    Unread,
)
from notifications import models, reading
from notifications.services import inbox as services
from players.tokens import Scope


@output
class UnreadCountPayload(Payload):
    """The answer to marking notifications as read."""

    unread_count: int | None = field("How many are still unread.", default=None)


@output
class NotificationSettingPayload(Payload):
    """The answer to choosing where to get a kind of notification."""

    setting: NotificationSetting | None = field("The setting as it is now.", default=None)


@output
class Query:
    @connection(Connection[Notification], Notification.listed)
    def my_notifications(self, info: Info, unread: Unread = None) -> QuerySet[models.Notification]:
        """The viewer's inbox, newest first."""
        return reading.my_notifications(player=info.context.actor(Scope.READ), unread=unread)

    @resolver
    def my_unread_count(self, info: Info) -> int:
        """How many of the viewer's notifications are unread."""
        return reading.unread_count(info.context.actor(Scope.READ).pk)

    @resolver
    def my_notification_settings(self, info: Info) -> list[NotificationSetting]:
        """Where the viewer gets each kind of notification."""
        settings = reading.my_settings(player=info.context.actor(Scope.READ))
        return list(map(NotificationSetting.of, settings))


@output
class Mutation:
    @mutation
    def mark_notifications_read(
        self, info: Info, ids: NotificationIds = None, match_id: AboutMatch = None
    ) -> UnreadCountPayload:
        """Mark notifications as read: all of them, with no arguments. One that has been read or
        replaced meanwhile is passed over."""
        player = info.context.chooser()
        left = services.mark_read(player=player, ids=ids, match_id=match_id)
        return UnreadCountPayload(unread_count=left)

    @mutation
    def change_notification_setting(
        self, info: Info, kind: OfKind, inbox: InInbox = None, push: ByPush = None
    ) -> NotificationSettingPayload:
        """Choose where to get a kind of notification from now on."""
        player = info.context.chooser()
        setting = services.change_setting(player=player, kind=kind, inbox=inbox, push=push)
        return NotificationSettingPayload(setting=NotificationSetting.of(setting))


@output
class Subscription:
    @subscription
    async def my_notification_updates(
        self, info: Info, since: Since = None
    ) -> AsyncGenerator[NotificationUpdate, None]:
        """Opens with the notifications that came or were read after `since`, if that is given.
        Then comes one message with `caughtUp`, then each one that comes or is read."""
        updates = follow_notifications(player=info.context.actor(Scope.READ), since=since)
        async with aclosing(updates):
            async for update in updates:
                yield NotificationUpdate.of(update)
