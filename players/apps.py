"""Registers the app."""

from importlib import import_module

from django.apps import AppConfig, apps
from django.utils.translation import gettext_lazy as _


class PlayersConfig(AppConfig):
    name = "players"
    verbose_name = _("Players")

    def ready(self) -> None:
        import_module("players.tasks")  # services send these tasks by name
        import_module("players.browsers")  # it hears of the admin's sign-ins too
        import_module("foundation.search")  # registers the lookup that the admin searches with
        apps.get_app_config("oauth2_provider").verbose_name = _("Third-party apps")
