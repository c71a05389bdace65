"""Registers the app."""

from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "tournaments"
    verbose_name = _("Tournaments")

    def ready(self) -> None:
        import_module("tournaments.receivers")
        post_migrate.connect(import_module("tournaments.organisers").create_group, sender=self)
