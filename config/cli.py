"""The `stolik` command: any management command, and one clear line if the settings are wrong."""

import os
import sys
from importlib import import_module
from tempfile import TemporaryDirectory

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    # A worker thinks on one core. NumPy's own threads would only compete with the other workers.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings"))
    except ImproperlyConfigured as error:
        sys.exit(f"stolik: {error}")
    if sys.argv[1:2] not in (["serve"], ["web"]):
        return execute_from_command_line()
    # Where child processes keep their metrics. It must be set before they are imported.
    with TemporaryDirectory(prefix="stolik-metrics-") as folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        return execute_from_command_line()
