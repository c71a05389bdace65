"""The Celery app."""

import os
from functools import partial
from typing import Any

from celery import Celery, signals
from celery.worker import consumer
from django.db import connection
from kombu import Queue
from kombu.transport import TRANSPORT_ALIASES

from foundation import background

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")  # the command that starts workers has run them

TRANSPORT_ALIASES["folder"] = "config.broker:Transport"


class Consumer(consumer.Consumer):
    def ensure_connected(self, conn: Any) -> Any:
        """Left alone, a worker waits up to 30 s to look for a broker that was long away."""
        conn.ensure_connection = partial(conn.ensure_connection, interval_max=2)
        return super().ensure_connected(conn)


app = Celery("stolik")
app.set_default()
app.config_from_object("django.conf:settings", namespace="CELERY")
app.add_defaults(
    lambda: {
        "task_queues": [Queue(queue.value, routing_key=queue.value) for queue in background.Queue],
        "task_default_queue": background.Queue.REFEREE.value,
        "task_routes": [lambda name, *_args, **_kwargs: background.ROUTES.get(name)],
        "task_ignore_result": True,
        "broker_connection_retry_on_startup": True,
        "broker_connection_max_retries": None,
        "worker_consumer": "config.celery:Consumer",
        "worker_enable_remote_control": False,
        # With a limit, a worker whose tasks run in threads sleeps for a second once it is reached.
        "worker_prefetch_multiplier": 0,
    }
)
app.autodiscover_tasks()


@signals.setup_logging.connect
def keep_djangos_logging(**_kwargs: Any) -> None:
    """Celery leaves logging alone if anything listens to this signal."""


@signals.task_postrun.connect
def leave_a_demoted_database(**_kwargs: Any) -> None:
    """A worker that finds no work there would never write, and so never learn of the failover."""
    if getattr(connection.connection, "is_read_only", False):
        connection.connection.close()
