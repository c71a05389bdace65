"""Whose work goes next. Time stands still here, and each piece of work says what it took."""

import asyncio

import pytest

from api.fair_queue import FairQueue, Payer, Slots


class Counter:
    def __init__(self, places=1, *, for_group=1, for_busy_group=1):
        self.queue = FairQueue(Slots(places, for_group, for_busy_group, for_caller=1))
        self.running, self.started = [], []

    def add(self, *names):
        """A name is a group's letter and a caller's digit."""
        for name in names:
            self.queue.add(Payer(*name), lambda caller, name=name: self._start(name, caller))

    def _start(self, name, caller):
        self.running.append(caller)
        self.started.append(name)

    def finish(self, seconds):
        self.queue.finish(self.running.pop(0), seconds)


@pytest.fixture(autouse=True)
def now(monkeypatch):
    now = [0]
    monkeypatch.setattr("foundation.usage._now", lambda: now[0])
    return now


def test_a_newcomer_goes_before_the_long_queue_of_one_who_has_had_much():
    counter = Counter()
    counter.add(*["a1"] * 50, "b1")
    counter.finish(1)
    assert counter.started == ["a1", "b1"]


def test_a_caller_pays_for_work_and_not_for_the_number_of_requests():
    counter = Counter()
    counter.add("a1", "a1", *["b1"] * 20)
    counter.finish(1)
    for _request in range(20):
        counter.finish(0.001)
    assert counter.started == ["a1", *["b1"] * 20, "a1"]


def test_more_tokens_at_one_address_buy_no_more_turns():
    counter = Counter()
    counter.add("a1", "a2", "a3", "a4", "b1", "b1")
    for seconds in (1, 0.4, 0.4):
        counter.finish(seconds)
    assert counter.started == ["a1", "b1", "b1", "a2"]


def test_within_an_address_the_modest_caller_goes_first():
    counter = Counter()
    counter.add("a1", "a1", "a1", "a2")
    counter.finish(1)
    assert counter.started == ["a1", "a2"]


def test_a_busy_address_leaves_places_free():
    counter = Counter(6, for_group=3, for_busy_group=1)
    counter.add(*(f"a{n}" for n in range(9)))
    assert len(counter.running) == 3
    for _each in range(3):
        counter.finish(2)
    assert len(counter.running) == 1


def test_one_over_their_share_waits_though_a_place_is_free(settings, now):
    async def wait_it_out():
        counter = Counter()
        counter.add("a1", "a1")
        counter.finish(5.01)
        assert counter.started == ["a1"]
        now[0] += 1
        while not counter.running:  # noqa: ASYNC110
            await asyncio.sleep(0.01)

    settings.RATE_LIMITS = True
    asyncio.run(wait_it_out())
