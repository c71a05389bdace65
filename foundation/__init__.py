"""Errors, text validation, rate limits, Celery tasks and pub/sub, used by every layer."""

from foundation import aliases

aliases.install()
