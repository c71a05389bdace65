"""Registers the app."""

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class FriendsConfig(AppConfig):
    name = "games.friends"
    verbose_name = _("Friends")

    def ready(self) -> None:
        from games.friends import receivers  # noqa: F401 - connects them
