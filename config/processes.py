"""The processes that make up a running Stolik: web servers, workers and the scheduler."""

import os
import resource
import socket
import warnings
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, partial

from celery.exceptions import SecurityWarning
from django.core.management import CommandError

from config import web_server
from config.celery import app
from config.scheduler import run as run_scheduler
from config.supervisor import Part
from foundation.background import Queue

#: Thinking needs a core, so bots go one at a time. Waiting needs only a thread.
_THREADS = {Queue.REFEREE: 4, Queue.OUTBOUND: 16}
#: What an operator chooses from. A referee's worker brings one for the clocks with it.
WORKERS = [queue for queue in Queue if queue is not Queue.CLOCKS]

_LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}
#: macOS calls its hard limit unlimited, and then refuses more than a maximum of its own.
_FILE_LIMITS = (1_048_576, 245_760, 122_880, 61_440, 24_576, 10_240)


def raise_file_limit() -> None:
    """Each socket is a file, and the usual limit is 1,024, or 256 on macOS."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for limit in (hard, *(limit for limit in _FILE_LIMITS if limit > soft)):
        with suppress(ValueError, OSError):
            return resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
    return None


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=4096)
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host} port {port}: {error}") from None
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # ends the stream of a client that has gone silent
        with suppress(OSError):
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 40_000)
    return listener


def url_of(listener: socket.socket) -> str:
    """Where this machine reaches it."""
    host, port = listener.getsockname()[:2]
    host = _LOOPBACK_FOR.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def web_servers(listener: socket.socket, count: int) -> dict[str, Part]:
    from config import asgi  # noqa: F401 - before forking, so that the children share it

    _load_celery()
    return {f"web-{number + 1}": partial(web_server.serve, listener) for number in range(count)}


def workers(chosen: Iterable[Queue]) -> dict[str, Part]:
    _load_celery()
    queues = list(chosen)
    queues += [Queue.CLOCKS] * (Queue.REFEREE in queues)
    return {f"worker-{queue}-{n + 1}": partial(_work, queue) for n, queue in enumerate(queues)}


def scheduler() -> dict[str, Part]:
    _load_celery()
    return {"scheduler": run_scheduler}


@cache
def _load_celery() -> None:
    """What Celery leaves until the first task is sent, which would make that move slow."""
    app.loader.import_default_modules()
    app.finalize()
    app.amqp.Router()
    app.connection_for_write().get_transport_cls()


def _work(queue: Queue) -> None:
    if queue is Queue.BACKLOG:
        os.nice(10)
    warnings.simplefilter("ignore", SecurityWarning)  # about root and pickle, which is not in use
    threads = _THREADS.get(queue, 1)
    pool = ["--pool=solo"] if threads == 1 else ["--pool=threads", f"--concurrency={threads}"]
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    name = f"--hostname={queue}-{os.getpid()}@%h"
    app.worker_main(["--quiet", "worker", f"--queues={queue}", name, *pool, *alone])
