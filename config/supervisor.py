"""Runs parts of Stolik as child processes, restarts any that dies, and stops them together."""

import gc
import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Mapping
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

from django.db import connections
from prometheus_client.multiprocess import mark_process_dead

Part = Callable[[], None]

#: How long parts get to finish the work in hand.
GRACE_SECONDS = 12

logger = logging.getLogger(__name__)


def supervise(
    parts: Mapping[str, Part], *, once_started: Callable[[], bool] = lambda: True
) -> None:
    """Run until Ctrl-C or SIGTERM. `once_started` is called every so often until it says True."""
    stop: list[int] = []
    under_nohup = signal.getsignal(signal.SIGHUP) is signal.SIG_IGN
    for number in (signal.SIGINT, signal.SIGTERM, *([] if under_nohup else [signal.SIGHUP])):
        signal.signal(number, lambda number, _frame: stop.append(number))
    # Only the parent keeps the writing end, so a child can wait for it to close.
    lifeline = os.pipe()
    children = {name: _start(name, part, lifeline) for name, part in parts.items()}
    started = False
    try:
        while not stop:
            started = started or once_started()
            sentinels = [child.sentinel for child in children.values()]
            wait(sentinels, timeout=0.5 if started else 0.1)
            for name, child in children.items():
                if not child.is_alive() and not stop:
                    logger.error(
                        "%s stopped with status %s, and is restarted", name, child.exitcode
                    )
                    _forget_gauges(child)
                    time.sleep(0.5)
                    children[name] = _start(name, parts[name], lifeline)
    finally:
        for child in children.values():
            child.terminate()
        deadline = time.monotonic() + GRACE_SECONDS
        for child in children.values():
            child.join(max(0, deadline - time.monotonic()))
            child.kill()


def _start(name: str, part: Part, lifeline: tuple[int, int]) -> BaseProcess:
    # Forking shares the imported code, which saves seconds and memory, but not connections.
    for connection in connections.all(initialized_only=True):
        connection.close()
        getattr(connection, "close_pool", lambda: None)()
    gc.freeze()
    child = multiprocessing.get_context("fork").Process(
        target=_run, args=(part, *lifeline), name=name
    )
    child.start()
    return child


def _forget_gauges(child: BaseProcess) -> None:
    if folder := os.environ.get("PROMETHEUS_MULTIPROC_DIR"):
        os.makedirs(folder, mode=0o700, exist_ok=True)  # in case it has been cleaned away
        mark_process_dead(child.pid)  # type: ignore[no-untyped-call]


def _run(part: Part, parent: int, writing_end: int) -> None:
    os.close(writing_end)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    # Ctrl-C reaches the whole group, and the parent passes it on as SIGTERM.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, args=(parent,), daemon=True).start()
    logging.captureWarnings(True)
    try:
        part()
    except Exception:
        logger.exception("%s has failed", multiprocessing.current_process().name)
        raise SystemExit(1) from None


def _follow_parent(parent: int) -> None:
    """A child whose parent was killed outright must not keep the port."""
    os.read(parent, 1)
    os._exit(1)
