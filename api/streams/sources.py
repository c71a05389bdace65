"""Where the hub's notices come from: pub/sub, which is fast, and a poll of the database."""

import asyncio
import logging
from collections import defaultdict
from contextlib import closing
from datetime import datetime, timedelta
from functools import partial

from django.conf import settings
from django.utils import timezone
from redis import RedisError
from redis.asyncio import Redis

from api import lanes
from api.streams.channels import Channels
from api.streams.hub import Poller, hub
from foundation import pubsub
from foundation.refusals import Refusal

POLL_SECONDS = 3
#: A change is stamped before it commits, and by another machine's clock.
_SLACK = timedelta(seconds=30)
_IDS_IN_A_QUERY = 500

logger = logging.getLogger(__name__)


async def poll_database() -> None:
    """Makes up for lost notices, with a query for every 500 things followed."""
    since = timezone.now()
    while True:
        await asyncio.sleep(POLL_SECONDS)
        started = timezone.now()
        try:
            await _poll_all(since - _SLACK)
            since = started
        except Refusal:
            pass  # the database is away, so the next round looks back further
        except Exception:
            logger.exception("Polling the database for streams failed")


async def _poll_all(since: datetime) -> None:
    followed = defaultdict(list)
    for topic in hub.inboxes:
        kind, _colon, id = topic.partition(":")
        followed[kind].append(id)
    for kind, ids in followed.items():
        if (poller := hub.pollers[kind]) is None:
            continue
        for start in range(0, len(ids), _IDS_IN_A_QUERY):
            some = ids[start : start + _IDS_IN_A_QUERY]
            for notice in await lanes.MOVES.run(partial(_poll, poller, some, since)):
                hub.deliver(notice)


def _poll(poller: Poller, ids: list[str], since: datetime) -> list[pubsub.Notice]:
    return list(poller(ids, since))


async def listen_to_other_processes() -> None:
    if not settings.REDIS_URL:
        return await _listen_to_datagrams()
    while True:
        try:
            await _listen_to_redis()
        except (RedisError, OSError) as error:
            logger.warning("Streams follow the database alone while Redis is away: %s", error)
            await asyncio.sleep(2)


async def _listen_to_redis() -> None:
    async with (
        Redis.from_url(settings.REDIS_URL, socket_connect_timeout=2) as redis,
        redis.pubsub() as subscriber,
    ):
        await subscriber.subscribe(settings.NEWS_CHANNEL)
        hub.channels = Channels(subscriber, hub.inboxes)
        try:
            await hub.channels.listen(_receive)
        finally:
            hub.channels = None


class _Datagrams(asyncio.DatagramProtocol):
    def datagram_received(self, data: bytes, addr: object) -> None:
        # Any local program can send here, so a datagram is trusted only to say where to look.
        if notice := pubsub.read(data):
            hub.deliver(pubsub.Notice(notice.topics, notice.subject, notice.version))


async def _listen_to_datagrams() -> None:
    loop = asyncio.get_running_loop()
    endpoint, _protocol = await loop.create_datagram_endpoint(_Datagrams, ("127.0.0.1", 0))
    with closing(endpoint):
        settings.HUB_PORT_FILE.write_text(str(endpoint.get_extra_info("sockname")[1]))
        await loop.create_future()


def _receive(message: bytes) -> None:
    if notice := pubsub.read(message):
        hub.deliver(notice)
