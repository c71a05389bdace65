"""Registers the app, which brings the commands and the Celery app."""

from django.apps import AppConfig


class StolikConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        from config import celery, clock_steps  # noqa: F401 - the Celery app, and a receiver
