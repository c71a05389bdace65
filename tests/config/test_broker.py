"""The embedded broker."""

import os
import threading
from queue import Empty

import pytest
from kombu import Connection

from config.broker import Transport


@pytest.fixture
def connect(tmp_path):
    options = {"transport": Transport, "transport_options": {"folder": str(tmp_path)}}
    with Connection(**options) as one, Connection(**options) as other:
        yield [each.SimpleQueue("work", no_ack=True) for each in (one, other)]


def test_a_long_queue_comes_in_order_from_one_listing_of_its_folder(connect, monkeypatch):
    sender, worker = connect
    for number in range(300):
        sender.put(number)
    listings, listdir = [], os.listdir
    monkeypatch.setattr(os, "listdir", lambda folder: listings.append(folder) or listdir(folder))
    assert [worker.get(timeout=30).payload for _ in range(300)] == list(range(300))
    assert len(listings) == 1


def test_two_workers_never_take_the_same_message(connect):
    for number in range(10):
        connect[0].put(number)
    assert [connect[n % 2].get_nowait().payload for n in range(10)] == list(range(10))
    with pytest.raises(Empty):
        connect[0].get_nowait()


def test_a_sleeping_worker_is_woken_and_does_not_poll(connect, monkeypatch):
    sender, worker = connect
    listings, listdir = [], os.listdir
    monkeypatch.setattr(os, "listdir", lambda folder: listings.append(folder) or listdir(folder))
    threading.Timer(0.5, sender.put, ["wake up"]).start()
    assert worker.get(timeout=3600).payload == "wake up"
    assert len(listings) <= 2
