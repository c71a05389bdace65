"""Registering, listing, testing and deleting webhooks."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from api.webhooks import outbox, subscribers
from api.webhooks.models import DEFAULT_EVENTS, Delivery, Event, Webhook
from api.webhooks.signing import new_secret
from foundation import steps
from foundation.addresses import clean_url
from foundation.rates import Quota, Rate
from foundation.refusals import ErrorCode, Id, Refusal, invalid, read_id, wrong_state
from players import tokens
from players.models import Player
from players.services import apps

WEBHOOKS = Quota("WEBHOOKS", gettext_lazy("webhooks for one player or app"), 5)
TESTS = Rate("WEBHOOK_TESTS", gettext_lazy("tests of webhooks"), 30, 600)


def create_webhook(
    *,
    player: Player,
    url: str,
    events: Collection[Event] | None = None,
    client_id: str | None = None,
    skips_watched_turns: bool = False,
) -> Webhook:
    """With `client_id`, which must name an app of the player's, it covers that app's players."""
    url = clean_url(url)
    asked = DEFAULT_EVENTS if events is None else events
    wanted = [event for event in Event if event is not Event.TEST and event in asked]
    if not wanted:
        raise invalid("events", _("Give at least one event besides TEST, or leave the list out."))
    with transaction.atomic():
        app = None if client_id is None else apps.lock_app(client_id, user=player)
        if app is None:
            tokens.lock_active(player)
        WEBHOOKS.check(Webhook.objects.filter(owner=player, app=app).count)
        webhook = Webhook.objects.create(
            owner=player,
            app=app,
            url=url,
            events=" ".join(wanted),
            skips_watched_turns=skips_watched_turns,
            secret=new_secret(),
        )
        _recount(webhook)
    return webhook


def list_webhooks(*, player: Player) -> QuerySet[Webhook]:
    return Webhook.objects.filter(owner=player).select_related("app").order_by("created_at")


def get_webhook(*, player: Player, webhook_id: Id) -> Webhook:
    if webhook := list_webhooks(player=player).filter(pk=read_id(webhook_id)).first():
        return webhook
    raise Refusal(ErrorCode.NOT_FOUND, _("There is no such webhook."), field="webhookId")


def list_deliveries(*, player: Player, webhook_id: Id) -> QuerySet[Delivery]:
    webhook = get_webhook(player=player, webhook_id=webhook_id)
    return webhook.deliveries.order_by("-created_at", "-id")


def send_test(*, player: Player, webhook_id: Id) -> Delivery:
    webhook = get_webhook(player=player, webhook_id=webhook_id)
    if not webhook.is_active:
        raise wrong_state(_("This webhook is switched off. Delete it and register it again."))
    TESTS.use(player.pk)
    with transaction.atomic():
        return outbox.record(webhook, Event.TEST, {"webhookId": str(webhook.pk)})


def delete_webhook(*, player: Player, webhook_id: Id) -> None:
    webhook = get_webhook(player=player, webhook_id=webhook_id)
    steps.delete(webhook.deliveries.all())
    with transaction.atomic():
        Webhook.objects.filter(pk=webhook.pk).delete()
        _recount(webhook)


def set_active(*, webhook: Webhook, is_active: bool) -> None:
    """For the operator. What a webhook was still owed is dropped while it is off."""
    with transaction.atomic():
        if webhook.app:
            apps.lock_app(webhook.app.client_id)
        Webhook.objects.filter(pk=webhook.pk).update(is_active=is_active)
        _recount(webhook)


def _recount(webhook: Webhook) -> None:
    if webhook.app:
        subscribers.recount_players_of(webhook.app)
    else:
        subscribers.recount(webhook.owner)
