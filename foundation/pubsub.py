"""Publishes notices of committed changes to the streams of every web process.

A notice may be lost, so the streams also poll the database.
"""

import os
import socket
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

import msgspec
import redis
from django.conf import settings
from django.db import transaction

from foundation import breaker


class Notice(msgspec.Struct, array_like=True, frozen=True):
    """Something has reached a version."""

    #: Who may want to know, as `topic()` spells it.
    topics: tuple[str, ...]
    #: The id of what changed.
    subject: str
    version: int
    #: The change itself, to spare readers a query. Between processes it travels as its `dump()`.
    body: Any = None


def topic(kind: str, id: object) -> str:
    return f"{kind}:{id}"


def channel(topic: str) -> str:
    """In Redis. Every web process also joins `NEWS_CHANNEL` itself, only to be counted."""
    return f"{settings.NEWS_CHANNEL}:{topic}"


#: The hub of this process, if it has one. It gets notices directly, not through Redis.
listeners: list[Callable[[Notice], object]] = []

encode = msgspec.msgpack.Encoder(enc_hook=lambda body: body.dump()).encode
_decoder = msgspec.msgpack.Decoder(Notice)
_ORIGIN_BYTES = 16
_ALONE_SECONDS = 0.5
_WITH_PEERS_SECONDS = 30
_is_alone, _known_until = False, 0.0


def publish(notice: Notice) -> None:
    """Publish a notice after the commit."""
    transaction.on_commit(lambda: send(notice), robust=True)


def read(message: bytes) -> Notice | None:
    """The notice in a message from another process."""
    if message.startswith(_origin(os.getpid())):
        return None
    try:
        return _decoder.decode(message[_ORIGIN_BYTES:])
    except (msgspec.DecodeError, UnicodeError):
        return None


def process_id() -> str:
    """Unlike the system's, it is never used again, on any machine."""
    return _origin(os.getpid()).hex()


def send(notice: Notice) -> None:
    """Publish a notice now. It is for what the database does not hold."""
    for listener in listeners:
        listener(notice)
    origin = _origin(os.getpid())
    if settings.REDIS_URL:
        _send_through_redis(origin, notice)
    elif not listeners:
        # Any local program may come to own that port, so the body, with its secrets, stays here.
        _send_to_embedded_hub(origin + encode(msgspec.structs.replace(notice, body=None)))


def _send_through_redis(origin: bytes, notice: Notice) -> None:
    if listeners and _is_the_only_web_process():
        return
    message, batch = origin + encode(notice), client().pipeline(transaction=False)
    for each in notice.topics:
        batch.publish(channel(each), message)
    breaker.attempt(batch.execute)


def _is_the_only_web_process() -> bool:
    """Then it has nobody to tell, and just checks now and then that this holds."""
    global _is_alone, _known_until
    if time.monotonic() >= _known_until:
        subscribers = breaker.attempt(lambda: client().publish(settings.NEWS_CHANNEL, b""))
        _is_alone = subscribers == 1
        has_peers = isinstance(subscribers, int) and subscribers > 1
        _known_until = time.monotonic() + (_WITH_PEERS_SECONDS if has_peers else _ALONE_SECONDS)
    return _is_alone


def _send_to_embedded_hub(message: bytes) -> None:
    with suppress(OSError, ValueError), socket.socket(type=socket.SOCK_DGRAM) as sender:
        sender.sendto(message, ("127.0.0.1", int(settings.HUB_PORT_FILE.read_text())))


@cache
def _origin(pid: int) -> bytes:
    """Keyed by the process id, so that a forked process gets its own."""
    return uuid.uuid4().bytes


@cache
def client() -> redis.Redis:
    return redis.Redis.from_url(settings.REDIS_URL, **settings.REDIS_OPTIONS)
