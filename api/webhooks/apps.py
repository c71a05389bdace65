"""Registers the app."""

from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class WebhooksConfig(AppConfig):
    name = "api.webhooks"
    verbose_name = _("Webhooks")

    def ready(self) -> None:
        import_module("api.webhooks.receivers")
