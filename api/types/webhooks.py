"""Webhooks and their deliveries, as their owner sees them."""

from collections.abc import Sequence
from datetime import datetime
from typing import Self

from strawberry import ID, Private

from api.types.describe import enum, field, in_rest, output
from api.types.rows import columns, loading, row_output
from api.webhooks import models
from api.webhooks.models import DeliveryStatus, Event
from players.models import Player as Viewer

enum(
    Event,
    "What a webhook is told of. Each description begins with the payload's `type`.",
    name="WebhookEvent",
    YOUR_TURN="`match.your_turn`: the player may move.",
    CHALLENGE="`challenge.received`: someone has challenged the player.",
    MATCH_FINISHED="`match.finished`: a match of the player's has finished or been aborted.",
    TOURNAMENT_GAME_READY="`tournament.game_ready`: the player's next game has begun.",
    TOURNAMENT_FINISHED="`tournament.finished`: a tournament that the player entered has ended.",
    TEST="`webhook.test`: sent by `testWebhook`, whatever events were chosen.",
    MATCH_STARTED="`match.started`: any match of the player's has started.",
    CHALLENGE_ANSWERED="`challenge.answered`: the player's challenge was accepted or declined.",
    DRAW_OFFERED="`match.draw_offered`: an opponent offers a draw.",
    REMATCH_OFFERED="`match.rematch_offered`: an opponent offers a rematch.",
    TIME_LOW="`match.time_low`: the player's time is running low in a slow game.",
    TOURNAMENT_GAME_FINISHED="`tournament.game_finished`: the player's game has a result.",
    FRIEND_REQUEST="`friend.requested`: someone asks to be the player's friend.",
    FRIEND_ACCEPTED="`friend.accepted`: someone has accepted the player's request.",
    PLAYER_DELETED="`player.deleted`: a player of the app has been deleted, or merged.",
)
enum(
    DeliveryStatus,
    "How far a delivery has come.",
    name="WebhookDeliveryStatus",
    PENDING="It will be sent, or sent again.",
    DELIVERED="The receiver answered with a 2xx status.",
    FAILED="No more attempts will be made.",
)


@in_rest("id url events skipWatchedTurns clientId isActive createdAt")
@output
class Webhook:
    """An address that is told of events."""

    id: ID = field("The webhook's id.")
    url: str = field("Where events are posted.")
    events: list[Event] = field("What it is told of.")
    skip_watched_turns: bool = field("It gets YOUR_TURN only once the player is not watching.")
    client_id: str | None = field("The app whose players it covers. Null if it covers its owner.")
    is_active: bool = field("False once the receiver has answered 410, or staff switched it off.")
    created_at: datetime = field("When it was registered.")

    @classmethod
    def of(cls, webhook: models.Webhook) -> Self:
        return cls(
            id=ID(str(webhook.pk)),
            url=webhook.url,
            events=[Event(event) for event in webhook.events.split()],
            skip_watched_turns=webhook.skips_watched_turns,
            client_id=webhook.app.client_id if webhook.app else None,
            is_active=webhook.is_active,
            created_at=webhook.created_at,
        )


@in_rest("id event payload status attempts result nextAttemptAt createdAt")
@row_output(models.Delivery, only=columns(models.Delivery, but={"payload"}))
class WebhookDelivery:
    """One event for one webhook."""

    id: ID = field("Sent as `webhook-id`, the same at every attempt.")
    event: Event = field("What it tells of.")
    status: DeliveryStatus = field("How far it has come.")
    attempts: int = field("How often it has been tried.")
    result: str | None = field(
        "Of the last attempt: an HTTP status, or UNKNOWN_HOST, PRIVATE_ADDRESS, CONNECTION_FAILED "
        "or TIMEOUT."
    )
    next_attempt_at: datetime | None = field("Null unless it is pending.")
    created_at: datetime = field("When the event happened.")
    row: Private[models.Delivery]

    @classmethod
    def of(cls, delivery: models.Delivery) -> Self:
        return cls(
            id=ID(str(delivery.pk)),
            event=Event(delivery.event),
            status=DeliveryStatus(delivery.status),
            attempts=delivery.attempts,
            result=delivery.result or None,
            next_attempt_at=delivery.due_at,
            created_at=delivery.created_at,
            row=delivery,
        )

    @classmethod
    def listed(
        cls, deliveries: Sequence[models.Delivery], _viewer: Viewer | None
    ) -> dict[models.Delivery, Self]:
        return {delivery: cls.of(delivery) for delivery in deliveries}

    @loading(only="payload")
    def payload(self) -> str:
        """The JSON text that is posted."""
        return self.row.payload
