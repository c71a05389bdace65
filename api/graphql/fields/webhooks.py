"""Managing webhooks. All of it needs the scope WEBHOOKS."""

from django.db.models import QuerySet

from api.graphql.context import Info
from api.graphql.fields.accounts import DonePayload
from api.graphql.paging import Connection, connection
from api.graphql.payloads import Payload, mutation
from api.types.arguments import SkipWatchedTurns, WebhookApp, WebhookEvents, WebhookId, WebhookUrl
from api.types.describe import field, output, resolver
from api.types.filters import WebhookDeliveryFilter, WebhookDeliveryOrdering
from api.types.webhooks import Webhook, WebhookDelivery
from api.webhooks import services
from api.webhooks.models import Delivery
from players.tokens import Scope


@output
class WebhookPayload(Payload):
    """The answer to registering a webhook."""

    webhook: Webhook | None = field("The webhook.", default=None)
    secret: str | None = field(
        "For a Standard Webhooks library to check signatures. It is shown only this once.",
        default=None,
    )


@output
class WebhookDeliveryPayload(Payload):
    """The answer to testing a webhook."""

    delivery: WebhookDelivery | None = field("The test, which is yet to be sent.", default=None)


@output
class Query:
    @resolver
    def my_webhooks(self, info: Info) -> list[Webhook]:
        """The viewer's webhooks, and those of their apps."""
        player = info.context.actor(Scope.WEBHOOKS)
        return [Webhook.of(webhook) for webhook in services.list_webhooks(player=player)]

    @connection(
        Connection[WebhookDelivery],
        WebhookDelivery.listed,
        filters=WebhookDeliveryFilter,
        ordering=WebhookDeliveryOrdering,
    )
    def webhook_deliveries(self, info: Info, webhook_id: WebhookId) -> QuerySet[Delivery]:
        """The last week's deliveries to a webhook of the viewer's, newest first."""
        player = info.context.actor(Scope.WEBHOOKS)
        return services.list_deliveries(player=player, webhook_id=webhook_id)


@output
class Mutation:
    @mutation
    def create_webhook(
        self,
        info: Info,
        url: WebhookUrl,
        events: WebhookEvents = None,
        client_id: WebhookApp = None,
        skip_watched_turns: SkipWatchedTurns = False,
    ) -> WebhookPayload:
        """Have the viewer's events, or those of an app's players, posted to an address."""
        player = info.context.actor(Scope.WEBHOOKS)
        made = services.create_webhook(
            player=player,
            url=url,
            events=events,
            client_id=client_id,
            skips_watched_turns=skip_watched_turns,
        )
        return WebhookPayload(webhook=Webhook.of(made), secret=made.secret)

    @mutation
    def test_webhook(self, info: Info, webhook_id: WebhookId) -> WebhookDeliveryPayload:
        """Send a `webhook.test` event. `webhookDeliveries` then shows how it went."""
        player = info.context.actor(Scope.WEBHOOKS)
        delivery = services.send_test(player=player, webhook_id=webhook_id)
        return WebhookDeliveryPayload(delivery=WebhookDelivery.of(delivery))

    @mutation
    def delete_webhook(self, info: Info, webhook_id: WebhookId) -> DonePayload:
        """Delete a webhook, with whatever it was still owed."""
        services.delete_webhook(player=info.context.actor(Scope.WEBHOOKS), webhook_id=webhook_id)
        return DonePayload(done=True)
