"""Registers the app, which brings the commands and the Celery app."""

from importlib import import_module

from django.apps import AppConfig


class StolikConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        import_module("config.celery")
        import_module("config.clock_steps")
