"""Registers the app."""

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class EmotesConfig(AppConfig):
    name = "games.emotes"
    verbose_name = _("Emotes")

    def ready(self) -> None:
        from games.emotes import receivers  # noqa: F401 - connects them
