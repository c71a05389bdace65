"""Records what is owed to webhooks, in the transaction of the change that it tells of."""

import json
from collections.abc import Callable, Iterable
from typing import Any

from django.utils import timezone

from api.webhooks import subscribers, tasks
from api.webhooks.models import Delivery, Event, Webhook
from foundation.background import enqueue
from foundation.times import write_time
from players.models import Player


def record_event(
    players: Iterable[Player],
    event: Event,
    about: Callable[[], dict[str, Any]],
    *,
    only: Callable[[Webhook, Player], bool] = lambda _webhook, _player: True,
) -> None:
    """It costs no query, and `about` is not called, unless a webhook covers one of the players."""
    owed = [
        (webhook, player)
        for player in players
        if player.has_webhooks and player.is_active
        for webhook in subscribers.webhooks_covering(player.pk)
        if event in webhook.events.split() and only(webhook, player)
    ]
    facts = about() if owed else {}
    for webhook, player in owed:
        record(webhook, event, {"player": describe(player), **facts}, player)


def record(
    webhook: Webhook, event: Event, data: dict[str, Any], player: Player | None = None
) -> Delivery:
    now = timezone.now()
    enqueue(tasks.send_deliveries, str(webhook.pk))
    return Delivery.objects.create(
        webhook=webhook,
        player_id=player.pk if player else None,
        event=event.value,
        payload=json.dumps({"type": event.value, "timestamp": write_time(now), "data": data}),
        created_at=now,
        due_at=now,
    )


def describe(player: Player) -> dict[str, Any]:
    return {"id": str(player.pk), "name": player.name}


def renamed(payload: str, player: Player) -> str:
    """A payload with the player's present name, wherever it has them or their entry."""

    def rename(part: dict[str, Any]) -> dict[str, Any]:
        is_theirs = str(player.pk) in (part.get("id"), part.get("playerId"))
        return {**part, "name": player.name} if is_theirs else part

    return json.dumps(json.loads(payload, object_hook=rename))
