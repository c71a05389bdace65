"""Keeps this process in the Redis channels of the topics that its readers follow, and no others."""

import asyncio
from collections.abc import Callable, Iterable

from django.conf import settings
from redis.asyncio.client import PubSub

from foundation import pubsub

_QUIET_SECONDS = 5
#: A stream waits this long for Redis to confirm, and then the database poll covers the gap.
_PATIENCE_SECONDS = 0.5


class Channels:
    """For the life of one connection."""

    def __init__(self, subscriber: PubSub, topics: Iterable[str]) -> None:
        self._subscriber = subscriber
        #: What Redis has yet to be told: True to join a topic, False to leave it.
        self._changes = dict.fromkeys(topics, True)
        self._changed = asyncio.Event()
        self._joining: dict[str, asyncio.Future[None]] = {}

    def join(self, topic: str) -> None:
        self._joining[topic] = asyncio.get_running_loop().create_future()
        self._changes[topic] = True
        self._changed.set()

    def leave(self, topic: str) -> None:
        self._joining.pop(topic, None)
        self._changes[topic] = False
        self._changed.set()

    async def joined(self, topic: str) -> None:
        if joining := self._joining.get(topic):
            await asyncio.wait([joining], timeout=_PATIENCE_SECONDS)

    async def listen(self, hear: Callable[[bytes], None]) -> None:
        """Until the connection fails."""
        tasks = [asyncio.create_task(self._tell()), asyncio.create_task(self._read(hear))]
        try:
            await next(asyncio.as_completed(tasks))
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _tell(self) -> None:
        while True:
            changes, self._changes = self._changes, {}
            if joining := [pubsub.channel(topic) for topic, joins in changes.items() if joins]:
                await self._subscriber.subscribe(*joining)
            if leaving := [pubsub.channel(topic) for topic, joins in changes.items() if not joins]:
                await self._subscriber.unsubscribe(*leaving)
            await self._changed.wait()
            self._changed.clear()

    async def _read(self, hear: Callable[[bytes], None]) -> None:
        pinged = False
        while True:
            message = await self._subscriber.get_message(timeout=_QUIET_SECONDS)
            if message is None:
                if pinged:
                    raise TimeoutError("it does not answer")
                await self._subscriber.ping()
            elif message["type"] == "message":
                hear(message["data"])
            elif message["type"] == "subscribe":
                topic = message["channel"].decode().removeprefix(f"{settings.NEWS_CHANNEL}:")
                if joining := self._joining.pop(topic, None):
                    joining.set_result(None)
            pinged = message is None
