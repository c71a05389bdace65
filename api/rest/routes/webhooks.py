"""Managing webhooks."""

from api.rest.access import Subscriber
from api.rest.paging import After, First, Ordering, Page, narrowed, page
from api.rest.routing import Routes
from api.types.arguments import SkipWatchedTurns, WebhookApp, WebhookEvents, WebhookId, WebhookUrl
from api.types.describe import field, in_rest, output
from api.types.filters import WebhookDeliveryFilter
from api.types.webhooks import Webhook, WebhookDelivery
from api.webhooks import services

routes = Routes("Webhooks", "Having events posted to a server of your own.")


@in_rest("webhook secret")
@output
class NewWebhook:
    """A webhook that has just been registered."""

    webhook: Webhook = field("The webhook.")
    secret: str = field("For a Standard Webhooks library to check signatures. Shown only once.")


@routes.get("/me/webhooks")
def my_webhooks(player: Subscriber) -> list[Webhook]:
    """List the viewer's webhooks, and those of their apps."""
    return [Webhook.of(webhook) for webhook in services.list_webhooks(player=player)]


@routes.post("/me/webhooks", status=201, example={"url": "https://app.example/hook"})
def create_webhook(
    player: Subscriber,
    url: WebhookUrl,
    events: WebhookEvents = None,
    client_id: WebhookApp = None,
    skip_watched_turns: SkipWatchedTurns = False,
) -> NewWebhook:
    """Have the viewer's events, or those of an app's players, posted to an address."""
    made = services.create_webhook(
        player=player,
        url=url,
        events=events,
        client_id=client_id,
        skips_watched_turns=skip_watched_turns,
    )
    return NewWebhook(webhook=Webhook.of(made), secret=made.secret)


@routes.delete("/me/webhooks/{webhookId}")
def delete_webhook(player: Subscriber, webhook_id: WebhookId) -> None:
    """Delete a webhook, with whatever it was still owed."""
    services.delete_webhook(player=player, webhook_id=webhook_id)


@routes.post("/me/webhooks/{webhookId}/test", status=202)
def test_webhook(player: Subscriber, webhook_id: WebhookId) -> WebhookDelivery:
    """Send a test event. The list of deliveries then shows how it went."""
    return WebhookDelivery.of(services.send_test(player=player, webhook_id=webhook_id))


@routes.get("/me/webhooks/{webhookId}/deliveries")
def webhook_deliveries(
    player: Subscriber,
    webhook_id: WebhookId,
    filters: WebhookDeliveryFilter,
    first: First = None,
    after: After = None,
    ordering: Ordering = None,
) -> Page[WebhookDelivery]:
    """List the last week's deliveries to a webhook, newest first."""
    deliveries = services.list_deliveries(player=player, webhook_id=webhook_id)
    return page(
        narrowed(deliveries, filters, ordering), WebhookDelivery.listed, player, first, after
    )
