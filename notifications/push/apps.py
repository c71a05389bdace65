"""Registers the app."""

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PushConfig(AppConfig):
    name = "notifications.push"
    verbose_name = _("Push")

    def ready(self) -> None:
        from notifications.push import receivers, tasks  # noqa: F401 - connects them
