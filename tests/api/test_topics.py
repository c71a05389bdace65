"""A web process is in the Redis channels of what its readers follow, and no others."""

import threading

import pytest
import redis

from api.streams import sources
from foundation import pubsub
from games import services
from players.models import Player
from tests.support.client import eventually
from tests.support.matches import shooting

pytestmark = pytest.mark.services


@pytest.fixture
def hearers(settings):
    with redis.Redis.from_url(settings.REDIS_URL) as server:
        yield lambda id: server.pubsub_numsub(pubsub.channel(pubsub.topic("match", id)))[0][1]


def test_it_joins_a_matchs_channel_for_the_first_reader_and_leaves_with_the_last(site, hearers):
    (followed, host, guest), (other, *_players) = site.match(), site.match()
    streams = [host.follow(followed), guest.follow(followed)]
    for stream in streams:
        next(stream)
    assert (hearers(followed), hearers(other)) == (1, 0)
    for stream in streams:
        stream.stop()
    eventually(lambda: hearers(followed) == 0)


def test_a_move_in_another_process_arrives_through_its_channel(site, monkeypatch):
    async def never(_since):
        pass

    id, host, guest = shooting(site)
    streams = [guest.follow(id), guest.follow_mine()]
    next(streams[0]), next(streams[1]), next(streams[1])
    monkeypatch.setattr(sources, "_poll_all", never)
    monkeypatch.setattr(pubsub, "listeners", [])
    # Each thread passes for a process of its own.
    monkeypatch.setattr(pubsub, "_origin", lambda _pid: threading.get_ident().to_bytes(16))
    services.play(player=Player.objects.get(pk=host.id), match_id=id, move="A1")
    assert [next(stream)["match"]["moveCount"] for stream in streams] == [3, 3]
