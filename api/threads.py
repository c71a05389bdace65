"""The hop from the event loop to a thread that may use the database."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections, reset_queries

from api.faults import DATABASE_AWAY, unavailable

T = TypeVar("T")

_threads = ThreadPoolExecutor(settings.DATABASE_THREADS, thread_name_prefix="database")


async def in_thread(work: Callable[[], T]) -> T:
    """Run with the request's language and id. A database that is away is an UNAVAILABLE refusal."""
    return await asyncio.get_running_loop().run_in_executor(
        _threads, copy_context().run, _run, work
    )


def _run(work: Callable[[], T]) -> T:
    try:
        return work()
    except DATABASE_AWAY as error:
        raise unavailable(error) from error
    finally:
        # A thread keeps its connection for as long as it works, which is cheaper than the pool.
        connection = connections[DEFAULT_DB_ALIAS]
        if connection.errors_occurred:
            connection.errors_occurred = False
            if connection.connection is not None and not connection.is_usable():
                connection.close()
        if settings.DEBUG:
            reset_queries()
