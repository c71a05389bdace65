"""One caller's work, however long it takes, holds up nobody else's."""

import asyncio
import json
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from unittest.mock import Mock

import pytest
from prometheus_client import REGISTRY

from api import backpressure, fair_queue, intake, lanes, limits
from api.graphql import operations
from api.graphql.operations import Operation
from api.streams import sessions
from api.streams.sharing import shared
from games import reading, services
from games.services import play
from players import callers
from tests.support.client import eventually
from tests.support.matches import shooting

COSTLY = "{ matches { nodes { id } } }"


@pytest.fixture
def stuck(monkeypatch):
    """`with stuck(*requests)` keeps every listing of matches running until the block ends."""

    @contextmanager
    def stuck(*requests, running):
        entered, released, listing = [], threading.Event(), reading.public_matches

        def slowly(**options):
            entered.append(True)
            released.wait(60)
            return listing(**options)

        monkeypatch.setattr(reading, "public_matches", slowly)
        with ThreadPoolExecutor(len(requests)) as threads:
            answers = [threads.submit(request) for request in requests]
            try:
                eventually(lambda: len(entered) >= running)
                yield answers
                assert len(entered) == running
            finally:
                released.set()

    return stuck


def readers(site, count):
    return [lambda n=n: site.client().post(f"{COSTLY} # {n}") for n in range(count)]


def test_anonymous_readers_hold_up_no_player_at_their_address(site, stuck, monkeypatch):
    monkeypatch.setattr(fair_queue, "BUSY", 100)
    signed_in = site.guest("Ala")
    with stuck(*readers(site, 20), running=3) as answers:
        assert signed_in.query("{ me { name } }")["me"] == {"name": "Ala"}
    assert all("errors" not in answer.result() for answer in answers)


def test_with_every_other_thread_taken_moves_streams_and_health_go_on(site, stuck, monkeypatch):
    monkeypatch.setattr(fair_queue, "BUSY", 100)
    id, host, guest = shooting(site)
    stream, socket = guest.follow(id, fields="moveCount"), host.socket()
    next(stream)
    in_rest = [partial(site.guest().request, "GET", "/api/v1/matches") for _ in range(3)]
    with stuck(*readers(site, 3), *in_rest, running=6):
        assert host.play(id, "A1", fields="id")["error"] is None
        assert next(stream)["match"]["moveCount"] == 3
        moved = guest.request("POST", f"/api/v1/matches/{id}/moves", json={"notation": "A1"})
        assert moved.is_success
        play = 'mutation($id: ID!) { play(matchId: $id, move: {shot: "A2"}) { move { number } } }'
        assert next(socket.subscribe(play, id=id)) == {"move": {"number": 5}}
        assert site.http.get("/healthz").status_code == 200


@pytest.fixture
def spendthrift(site, rate_limits, monkeypatch):
    """A guest whose last request took a minute."""
    guest = site.guest()
    guest.query(COSTLY)  # so that it is read already
    monkeypatch.setattr(lanes, "LONGEST_WAIT_SECONDS", 0.05)
    monkeypatch.setattr(lanes.OTHER, "_queue", fair_queue.FairQueue(fair_queue.Slots(6, 3, 2, 1)))
    with monkeypatch.context() as patch:
        patch.setattr(lanes._Meter, "seconds", lambda _meter: 60)
        guest.query(COSTLY)
    return guest


def test_a_caller_over_their_share_is_told_when_to_return_and_nobody_else_is(site, spendthrift):
    over_graphql = spendthrift.request("POST", "/graphql", json={"query": COSTLY})
    over_rest = spendthrift.request("GET", "/api/v1/matches")
    assert over_graphql.json()["errors"][0]["extensions"]["rule"] == "WORK_SHARE"
    assert (over_rest.json()["code"], over_rest.json()["rule"]) == ("RATE_LIMITED", "WORK_SHARE")
    for answer in (over_graphql, over_rest):
        assert answer.status_code == 429
        assert 0 < int(answer.headers["Retry-After"]) < 30
    assert site.guest().query(COSTLY)
    assert spendthrift.play("0" * 32, "A1")["error"]["code"] == "NOT_FOUND"


def test_anonymous_requests_do_not_use_up_the_rate_of_players(site, rate_limits, monkeypatch):
    guest = site.guest()
    monkeypatch.setattr(
        callers, "REQUESTS_PER_ADDRESS", replace(callers.REQUESTS_PER_ADDRESS, limit=2)
    )
    assert "errors" in [site.client().post(COSTLY) for _ in range(3)][-1]
    assert guest.query(COSTLY)


def test_an_address_has_only_so_many_requests_waiting(site, rate_limits, stuck, monkeypatch):
    guest = site.guest()
    monkeypatch.setattr(fair_queue, "BUSY", 100)
    monkeypatch.setattr(limits, "WAITING_BYTES", 32 * 1024)
    with stuck(*readers(site, 2), running=2):
        refused = site.http.get("/api/v1/games")
        assert guest.query("{ me { id } }")
    assert (refused.status_code, refused.json()["rule"]) == (429, "WAITING_REQUESTS")
    assert site.http.get("/api/v1/games").status_code == 200


def test_an_address_has_only_so_many_subscriptions(site, rate_limits, monkeypatch):
    id, host, guest = site.match()
    eventually(lambda: not any(key.startswith("SUBSCRIPTIONS") for key in list(sessions._open)))
    quota = replace(sessions.SUBSCRIPTIONS_PER_ADDRESS, limit=1)
    monkeypatch.setattr(sessions, "SUBSCRIPTIONS_PER_ADDRESS", quota)
    next(host.follow(id))
    assert guest.follow(id).error()["rule"] == "SUBSCRIPTIONS_PER_ADDRESS"


@pytest.fixture
def deaf(site, monkeypatch):
    """Opens a socket that asks for 100 answers of 2 MB, and reads none. Counts those made."""
    made = []

    def large(*_given):
        made.append(True)
        return {"data": "x" * 2**21}

    def open_one():
        raw = site.closing.enter_context(
            socket.create_connection(("127.0.0.1", site.http.base_url.port))
        )
        raw.sendall(
            b"GET /graphql HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
            b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n"
            b"Sec-WebSocket-Protocol: graphql-transport-ws\r\n\r\n"
        )
        raw.recv(4096)
        asks = [
            {"type": "subscribe", "id": str(n), "payload": {"query": COSTLY}} for n in range(100)
        ]
        for text in map(json.dumps, [{"type": "connection_init"}, *asks]):
            raw.sendall(bytes([0x81, 0x80 | len(text), 0, 0, 0, 0]) + text.encode())

    monkeypatch.setattr(Operation, "run", large)
    return open_one, made


def cut_off(reason):
    return REGISTRY.get_sample_value("stolik_cut_off_total", {"reason": reason}) or 0


def test_no_answers_are_made_for_a_socket_that_stalls_and_it_is_closed(deaf, monkeypatch):
    (open_one, made), before = deaf, cut_off("stalled")
    monkeypatch.setattr(backpressure, "STALLED_SECONDS", 0.5)
    open_one()
    eventually(lambda: cut_off("stalled") == before + 1)
    assert len(made) < 10  # the system's own buffers take the first few


def test_stalled_sockets_together_hold_only_so_much(deaf, monkeypatch):
    (open_one, _made), before = deaf, cut_off("memory")
    monkeypatch.setattr(backpressure, "PROCESS_BYTES", 1)
    for _socket in range(3):
        open_one()
    eventually(lambda: cut_off("memory") == before + 2)


def test_long_work_pauses_while_a_move_runs(site, monkeypatch):
    id, host, _guest = shooting(site)
    pauses, moving, moved = [], threading.Event(), threading.Event()

    def slow_move(**arguments):
        moving.set()
        moved.wait(60)
        return play(**arguments)

    monkeypatch.setattr(services, "play", slow_move)
    monkeypatch.setattr(lanes, "_RUN_SECONDS", 0)
    monkeypatch.setattr(lanes, "time", Mock(wraps=time, sleep=pauses.append))
    with ThreadPoolExecutor() as threads:
        threads.submit(host.play, id, "A1")
        moving.wait(60)
        site.client().query(COSTLY)
        moved.set()
    assert pauses


def test_made_up_tokens_buy_little_reading_of_queries_among_the_moves(site, monkeypatch):
    read = []
    monkeypatch.setattr(operations, "_read_or_none", read.append)
    monkeypatch.setattr(lanes.MOVES, "_queue", fair_queue.FairQueue(fair_queue.Slots(6, 4, 4, 2)))
    monkeypatch.setattr(lanes.OTHER, "_queue", fair_queue.FairQueue(fair_queue.Slots(6, 3, 2, 1)))
    monkeypatch.setattr(lanes._Meter, "seconds", lambda _meter: 2)
    for number in range(5):
        site.client(f"junk{number}").post(f"{COSTLY} # unread {number}")
    assert len(read) == 1


def test_a_body_that_stops_halfway_is_refused(site, monkeypatch):
    monkeypatch.setattr(intake, "_SILENT_SECONDS", 0.1)
    with socket.create_connection(("127.0.0.1", site.http.base_url.port)) as raw:
        raw.sendall(b"POST /graphql HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{")
        assert raw.recv(4096).startswith(b"HTTP/1.1 400")


def test_followers_who_queue_for_one_place_still_share_the_work(db):
    async def behind_other_work():
        lane = lanes.Lane("narrow", fair_queue.Slots(1, 1, 1, 1))
        followers = (shared("one change", lambda: done.append(1), lane) for _ in range(3))
        await asyncio.gather(lane.run(lambda: None), *followers)

    done = []
    asyncio.run(behind_other_work())
    assert done == [1]
