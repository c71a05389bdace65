"""The hop from the event loop to a thread that may use the database.

Each thread keeps its connection for as long as it works, which is cheaper than the pool.
"""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from typing import Any, TypeVar

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections, reset_queries
from django.utils import translation

from api.faults import DATABASE_AWAY, unavailable

T = TypeVar("T")

#: After a failure to connect, requests are refused at once instead of queueing for their own,
#: until a probe succeeds. The heartbeat sends one more often than this.
REST_SECONDS = 5
THREAD_NAME = "database"

_threads = ThreadPoolExecutor(settings.DATABASE_THREADS, thread_name_prefix=THREAD_NAME)
_slow_threads = ThreadPoolExecutor(settings.PASSWORD_THREADS, thread_name_prefix="passwords")
_this_thread = threading.local()
_resting_until = 0.0
#: How often a connection has been found broken. The others of its time are then likely to be too.
_breaks = 0


async def in_thread(work: Callable[[], T], *, slow: bool = False, probe: bool = False) -> T:
    """Run with the request's language and id. A database that is away is an UNAVAILABLE refusal."""
    threads = _slow_threads if slow else _threads
    job = partial(_run, work, translation.get_language(), probe)
    return await asyncio.get_running_loop().run_in_executor(threads, copy_context().run, job)


def is_slow(request: bytes) -> bool:
    """Hashing a password takes as long as a hundred moves, so it has a line of its own."""
    return b"assword" in request


def database_is_away() -> bool:
    return time.monotonic() < _resting_until


def _run(work: Callable[[], T], language: str, probe: bool) -> T:
    global _resting_until
    translation.activate(language)  # Django does not let it follow the context to another thread
    if database_is_away() and not probe:
        raise unavailable()
    connection = connections[DEFAULT_DB_ALIAS]
    if getattr(_this_thread, "breaks", _breaks) != _breaks:
        connection.close()
    _this_thread.breaks = _breaks
    try:
        result = work()
        if probe:
            _resting_until = 0
        return result
    except DATABASE_AWAY as error:
        raise unavailable(error) from error
    finally:
        if connection.errors_occurred:
            _recover(connection)
        if settings.DEBUG:
            reset_queries()


def _recover(connection: Any) -> None:
    global _breaks, _resting_until
    connection.errors_occurred = False
    if connection.connection is None:
        _resting_until = time.monotonic() + REST_SECONDS
    elif not connection.is_usable():
        _breaks += 1
        connection.close()
        connection.pool.drain()
