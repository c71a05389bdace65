"""Registers the app."""

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RatingsConfig(AppConfig):
    name = "games.ratings"
    verbose_name = _("Ratings")

    def ready(self) -> None:
        from games.ratings import receivers  # noqa: F401 - connects them
