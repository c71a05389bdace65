"""Webhooks and their delivery log. A URL's path may be a secret, so only its host is shown."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import urlsplit

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from api.webhooks import services
from api.webhooks.models import Delivery, Webhook
from foundation.refusals import read_id
from players.admin.lists import LongListAdmin
from players.admin.read_only import ReadOnly


@admin.register(Webhook)
class WebhookAdmin(LongListAdmin):
    list_display = ("host", "owner", "app", "is_active", "is_ailing", "log", "created_at")
    list_filter = ("is_active", "is_ailing")
    list_select_related = ("owner", "app")
    search_fields = ("owner__name", "app__name")
    ordering = ("-created_at",)
    readonly_fields = (
        "host",
        "owner",
        "app",
        "events",
        "skips_watched_turns",
        "is_ailing",
        "log",
        "created_at",
    )
    fields = ("is_active", *readonly_fields)
    actions = None

    @admin.display(description=_("receiver"))
    def host(self, webhook: Webhook) -> str:
        return urlsplit(webhook.url).netloc

    @admin.display(description=_("log"))
    def log(self, webhook: Webhook) -> str:
        url = reverse("admin:webhooks_delivery_changelist", query={"webhook": str(webhook.pk)})
        return format_html('<a href="{}" class="text-link">{}</a>', url, _("Deliveries"))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Webhook, form: object, change: bool) -> None:
        services.set_active(webhook=obj, is_active=obj.is_active)

    def get_deleted_objects(self, objs: Iterable[Any], request: HttpRequest) -> tuple[Any, ...]:
        """Django would list every delivery."""
        return [self.host(webhook) for webhook in objs], {_("webhooks"): 1}, set(), []

    def delete_model(self, request: HttpRequest, obj: Webhook) -> None:
        services.delete_webhook(player=obj.owner, webhook_id=obj.pk)


@admin.register(Delivery)
class DeliveryAdmin(ReadOnly, LongListAdmin):
    list_display = ("created_at", "event", "host", "status", "attempts", "result", "due_at")
    list_filter = ("status", "event")
    more_lookups = ("webhook",)
    search_fields = ("id",)
    search_help_text = _("A delivery’s id, as sent in webhook-id")
    ordering = ("-created_at", "-id")
    fields = readonly_fields = ("id", "webhook", *list_display, "payload")
    actions = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Delivery]:
        return Delivery.objects.select_related("webhook")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Delivery], search_term: str
    ) -> tuple[QuerySet[Delivery], bool]:
        term = search_term.strip()
        return queryset.filter(pk=read_id(term)) if term else queryset, False

    @admin.display(description=_("receiver"))
    def host(self, delivery: Delivery) -> str:
        return urlsplit(delivery.webhook.url).netloc
