"""Registers the app."""

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class WebhooksConfig(AppConfig):
    name = "api.webhooks"
    verbose_name = _("Webhooks")

    def ready(self) -> None:
        from api.webhooks import receivers  # noqa: F401 - connects them
