"""Registers the app, which brings the commands and the Celery app, and chooses the admin site."""

from django.apps import AppConfig
from django.contrib.admin import apps as admin


class StolikConfig(AppConfig):
    name = "config"
    default = True

    def ready(self) -> None:
        from config import celery, clock_steps  # noqa: F401 - the Celery app, and a receiver


class AdminConfig(admin.AdminConfig):
    default = False
    default_site = "tournaments.admin_site.Site"
