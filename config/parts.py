"""The processes that make up a running Stolik: web servers, workers and the scheduler."""

import gc
import os
import socket
import warnings
from collections.abc import Iterable
from functools import cache, partial
from importlib import import_module

import uvicorn
from celery import beat
from celery.exceptions import SecurityWarning
from django.core.management import CommandError

from api.limits import SOCKET_MESSAGE_BYTES
from api.streams.hub import hub
from config.celery import app
from config.supervisor import GRACE_SECONDS, Part
from foundation.background import Queue

KEEP_ALIVE_SECONDS = 20

#: Thinking needs a core, so bots go one at a time. Waiting needs only a thread.
_THREADS = {Queue.REFEREE: 4, Queue.BOTS: 1, Queue.BACKLOG: 1, Queue.OUTBOUND: 16}


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=4096)
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host} port {port}: {error}") from None


def web_servers(listener: socket.socket, count: int) -> dict[str, Part]:
    import_module("config.asgi")  # before forking, so that the children share it
    _load_celery()
    return {f"web-{number + 1}": partial(_serve, listener) for number in range(count)}


def workers(queues: Iterable[Queue]) -> dict[str, Part]:
    _load_celery()
    return {f"worker-{queue}-{n + 1}": partial(_work, queue) for n, queue in enumerate(queues)}


def scheduler() -> dict[str, Part]:
    _load_celery()
    return {"scheduler": _schedule}


@cache
def _load_celery() -> None:
    """What Celery leaves until the first task is sent, which would make that move slow."""
    app.loader.import_default_modules()
    app.finalize()
    app.amqp.Router()
    app.connection_for_write().get_transport_cls()


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        hub.close()  # uvicorn waits for open responses, and an event stream never ends by itself
        await super().shutdown(sockets)


def web_config() -> uvicorn.Config:
    return uvicorn.Config(
        "config.asgi:application",
        lifespan="on",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,
        backlog=4096,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=GRACE_SECONDS - 2,
        ws="websockets-sansio",
        ws_max_size=SOCKET_MESSAGE_BYTES,
        ws_ping_interval=KEEP_ALIVE_SECONDS,
        ws_ping_timeout=3 * KEEP_ALIVE_SECONDS,
        ws_per_message_deflate=False,  # it would cost more memory than the rest of a socket
    )


def _serve(listener: socket.socket) -> None:
    gc.set_threshold(20_000)  # with the default of 700, every request pays for a collection
    _Server(web_config()).run([listener])


def _work(queue: Queue) -> None:
    if queue is Queue.BACKLOG:
        os.nice(10)
    warnings.simplefilter("ignore", SecurityWarning)  # about root and pickle, which is not in use
    threads = _THREADS[queue]
    pool = ["--pool=solo"] if threads == 1 else ["--pool=threads", f"--concurrency={threads}"]
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    name = f"--hostname={queue}-{os.getpid()}@%h"
    app.worker_main(["--quiet", "worker", f"--queues={queue}", name, *pool, *alone])


def _schedule() -> None:
    beat.Service(app, max_interval=1, scheduler_cls=app.conf.beat_scheduler).start()
