"""The default installation, on SQLite with no Redis, through its whole life."""

import json
import os
import signal
import sqlite3
import sys
import time
from contextlib import closing
from functools import partial

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from tests.e2e.load import assert_every_match_replays, assert_writes_are_refused, under_load
from tests.support.client import FLEET, eventually
from tests.support.database import at_once
from tests.support.matches import shooting
from tests.support.stack import free_port, is_healthy, kill_group

pytestmark = [
    pytest.mark.xdist_group("embedded"),
    pytest.mark.pure,  # it is the same whichever database the other tests use
]


@pytest.fixture(scope="module")
def embedded(start_stack):
    settings = {"STOLIK_ADMIN_PASSWORD": "", "STOLIK_METRICS_TOKEN": "scraper"}
    with start_stack(DATABASE_URL="", REDIS_URL="", **settings) as stack:
        yield stack.serve()


def printed(stack, text):
    return [line for line in stack.log.read_text().splitlines() if text in line]


def test_fifty_players_at_once_never_find_the_database_locked(embedded):
    def play():
        id, host, guest = shooting(embedded)
        shots = [p.play(id, f"J{n}", fields="id") for n in range(1, 4) for p in (host, guest)]
        return [shot["error"] for shot in shots]

    assert at_once(*[play] * 50) == [[None] * 6] * 50
    assert printed(embedded, "locked") == []


@pytest.mark.skipif(sys.platform != "linux", reason="it caps the memory of another process")
def test_under_a_cap_on_memory_oversized_requests_are_refused_and_play_goes_on(embedded):
    web = psutil.Process(embedded.process.pid).children()[0]
    cap = web.memory_info().data + 150 * 2**20
    web.rlimit(psutil.RLIMIT_DATA, (cap, cap))

    def send(content):
        headers = {"Content-Type": "application/json"}
        return embedded.http.post("/graphql", content=content, headers=headers).status_code

    def endless():
        return (b" " * 2**20 for _ in range(60))

    doubling = "".join(f"fragment F{n} on Query {{ ...F{n + 1} ...F{n + 1} }}" for n in range(60))
    bomb = json.dumps({"query": f"{{ ...F0 }} {doubling} fragment F60 on Query {{ me {{ id }} }}"})
    bodies = [body for _ in range(4) for body in (endless(), b"[" * 200_000, bomb)]
    assert at_once(*(partial(send, body) for body in bodies)) == [413, 400, 200] * 4
    assert shooting(embedded)
    assert web.is_running()


@pytest.mark.skipif(sys.platform != "linux", reason="it caps the files of another process")
def test_while_the_disk_takes_nothing_it_is_unhealthy_and_clocks_stand_still(embedded):
    id, host, _guest = embedded.match("KOD", clock={"initialSeconds": 600})
    deadline = host.match(id)["deadline"]
    web = psutil.Process(embedded.process.pid).children()[0]
    before = web.rlimit(psutil.RLIMIT_FSIZE)
    web.rlimit(psutil.RLIMIT_FSIZE, (0, before[1]))
    try:
        assert_writes_are_refused(embedded, host, id)
    finally:
        web.rlimit(psutil.RLIMIT_FSIZE, before)
    eventually(lambda: is_healthy(embedded))
    eventually(lambda: host.match(id)["deadline"] > deadline)
    assert host.play(id, "R@D5")["move"]["number"] == 1


def test_it_survives_kill_9_and_prints_the_admins_password_only_once(embedded):
    with under_load(embedded) as tables:
        kill_group(embedded.process)
        embedded.serve()
        for table in tables:
            table.goes_on()
    assert_every_match_replays(embedded)
    (line,) = printed(embedded, "password: ")
    assert embedded.client().log_in("admin", line.split()[-1])["error"] is None


def test_a_part_that_dies_is_started_again_and_none_outlives_its_parent(embedded):
    parts = psutil.Process(embedded.process.pid).children()
    parts[0].kill()
    eventually(lambda: printed(embedded, "is restarted") and is_healthy(embedded))
    parts = psutil.Process(embedded.process.pid).children()
    embedded.process.kill()
    eventually(lambda: all(not p.is_running() or p.status() == "zombie" for p in parts))
    embedded.serve()


def test_sigterm_finishes_the_request_in_hand_and_closes_streams_to_be_resumed(embedded):
    id, host, _guest = embedded.match()
    stream = host.follow(id)
    next(stream)
    parts = psutil.Process(embedded.process.pid).children()

    def stop_while_the_move_waits(database):
        time.sleep(1)  # for the request to arrive, and queue for the lock that this test holds
        os.kill(embedded.process.pid, signal.SIGTERM)
        with pytest.raises(ConnectionClosed, match="1012"):
            stream.socket.receive()
        database.rollback()

    file = embedded.folder / "data" / "stolik.sqlite3"
    with closing(sqlite3.connect(file, check_same_thread=False, timeout=30)) as database:
        database.execute("BEGIN IMMEDIATE")
        played, _ = at_once(
            lambda: host.play(id, FLEET), lambda: stop_while_the_move_waits(database)
        )
    assert played["move"]["number"] == 1
    assert embedded.process.wait(30) == 0
    assert not any(part.is_running() for part in parts)
    embedded.serve()


def test_metrics_need_their_token_and_count_the_moves_of_people_and_bots(embedded):
    def figures():
        text = embedded.client("scraper").request("GET", "/metrics").text
        return dict(line.rsplit(" ", 1) for line in text.splitlines() if line[0] != "#")

    assert embedded.http.get("/metrics").status_code == 401
    before = float(figures().get('stolik_moves_total{game="KOD"}', 0))
    guest = embedded.guest()
    id = guest.create("KOD", bots=["EASY"], firstSeat=0)["match"]["id"]
    next(guest.follow(id))
    guest.play(id, "R@D5")
    eventually(lambda: float(figures()['stolik_moves_total{game="KOD"}']) == before + 2)
    now = figures()
    assert float(now['stolik_open_streams{kind="match"}']) >= 1
    assert float(now['stolik_request_seconds_count{door="graphql",status="2xx"}']) >= 3
    assert {"stolik_bot_delay_seconds", 'stolik_overdue_work{kind="clock"}'} <= now.keys()


def test_logs_are_json_with_a_request_id_and_hold_no_token_or_fleet(embedded):
    id, host, _guest = embedded.match()
    host.headers["X-Request-Id"] = "from-the-proxy"
    host.play(id, FLEET)
    host.request("GET", f'/a%0Ab"?token={host.token}')
    lines = [json.loads(line) for line in printed(embedded, "from-the-proxy")]
    assert [(line["path"], line["status"]) for line in lines] == [
        ("/graphql", 200),
        ('/a\nb"', 404),
    ]
    assert printed(embedded, host.token) == printed(embedded, "A1-A5") == []


@pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2,
    reason="it needs Linux and two cores",
)
def test_a_busy_web_process_keeps_to_one_core_and_lets_go_of_it_now_and_then(embedded):
    web = psutil.Process(embedded.process.pid).children()[0]
    eventually(lambda: shooting(embedded) and len(web.cpu_affinity()) == 1)
    eventually(lambda: len(web.cpu_affinity()) > 1)


def test_a_second_server_on_the_folder_is_refused_and_the_demo_names_the_first(embedded):
    (line,) = embedded.run("serve", PORT=str(free_port())).stderr.splitlines()
    assert f"already serves {embedded.folder / 'data'}, at {embedded.url}." in line
    assert f"{embedded.url}/tournaments/" in embedded.run("demo").stdout
