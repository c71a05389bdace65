"""Keeps a Redis that is down or frozen from failing or slowing what the database has accepted."""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

from kombu.exceptions import KombuError
from redis import RedisError

T = TypeVar("T")

REST_SECONDS = 3

logger = logging.getLogger(__name__)
_resting_until = 0.0


def attempt(action: Callable[[], T]) -> T | None:
    """Do something that needs Redis or the broker. None if that fails, or has just failed."""
    global _resting_until
    if time.monotonic() < _resting_until:
        return None
    try:
        return action()
    except (RedisError, KombuError, OSError) as error:
        _resting_until = time.monotonic() + REST_SECONDS
        logger.warning("Going on without the broker for %s s: %s", REST_SECONDS, error)
        return None
