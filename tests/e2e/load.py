"""Players who keep playing through faults as a careful client would, and remember every answer."""

import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from random import Random
from uuid import uuid4

import httpx
from websockets.exceptions import WebSocketException

from tests.support.client import eventually

TURN = "status toMove moveCount legalMoves"
PLAY = """mutation($id: ID!, $move: String!, $key: String, $number: Int) {
    play(matchId: $id, move: {notation: $move}, key: $key, moveNumber: $number) {
        move { number notation } error { code }
    }
}"""
FOLLOW = """subscription($id: ID!, $after: Int) {
    matchUpdates(matchId: $id, afterMove: $after) { moves { number } }
}"""


def persistently(client, query, **variables):
    """Retry while the server or its database is away, and only then."""

    def attempt():
        with suppress(httpx.TransportError):
            answer = client.post(query, **variables)
            assert {e["extensions"]["code"] for e in answer.get("errors", ())} <= {"UNAVAILABLE"}
            return None if "errors" in answer else answer["data"]

    (value,) = eventually(attempt, seconds=60).values()
    return value


class Table:
    """One long match, with a spectator: Kod that nobody claims, or slow Flotylla with a bot."""

    def __init__(self, site, *, with_bot):
        self.spectator, self.answered, self.heard = site.client(), {}, []
        self.stop = threading.Event()
        rules = {"mustClaim": True, "moveLimit": 2000}
        if with_bot:
            self.players = [site.guest()]
            self.id = self.players[0].create(bots=["EASY"])["match"]["id"]
        else:
            self.id, *self.players = site.match("KOD", kod=rules)
        self.pause = 0.5 if with_bot else 0.05

    def play(self):
        rng = Random(0)
        while not self.stop.wait(self.pause):
            for player in self.players:
                match = persistently(player, f'{{ match(id: "{self.id}") {{ {TURN} }} }}')
                if match["legalMoves"]:
                    move = {"move": rng.choice(match["legalMoves"]), "key": uuid4().hex}
                    number = match["moveCount"] + 1
                    played = persistently(player, PLAY, id=self.id, number=number, **move)
                    assert played["error"] is None
                    self.answered[played["move"]["number"]] = played["move"]["notation"]

    def watch(self):
        while True:
            with suppress(WebSocketException, OSError):
                socket = self.spectator.socket()
                socket.subscribe(FOLLOW, id=self.id, after=len(self.heard))
                while (message := socket.receive())["type"] == "next":
                    moves = message["payload"]["data"]["matchUpdates"]["moves"]
                    self.heard += [move["number"] for move in moves]
                socket.connection.close()
                if message["type"] == "complete":
                    return
            time.sleep(0.2)

    def goes_on(self):
        """Waits until both sides have moved again, and the spectator has heard of it."""
        target = max(self.answered, default=0) + 3
        eventually(lambda: len(self.heard) >= target)

    def finish(self):
        resign = f'mutation {{ resign(matchId: "{self.id}") {{ error {{ code }} }} }}'
        persistently(self.players[0], resign)

    def check(self):
        moves = self.spectator.match(self.id, "moves { number notation }")["moves"]
        stored = {move["number"]: move["notation"] for move in moves}
        assert self.answered.items() <= stored.items(), "an answered move was lost"
        assert self.heard == list(stored), "the stream had a gap or a repeat"
        if len(self.players) == 2:
            assert self.answered == stored, "a move was played twice"


@contextmanager
def under_load(site, people=3):
    tables = [Table(site, with_bot=number == 0) for number in range(people + 1)]
    players = ThreadPoolExecutor(len(tables))
    playing = [players.submit(table.play) for table in tables]
    watching = [threading.Thread(target=table.watch, daemon=True) for table in tables]
    for thread in watching:
        thread.start()
    try:
        for table in tables:
            table.goes_on()
        yield tables
    finally:
        for table in tables:
            table.stop.set()
        for player in playing:
            player.result()
        players.shutdown()
    for table, thread in zip(tables, watching, strict=True):
        table.finish()
        thread.join(30)
        table.check()


REPLAY_ALL = """
from games.models import Match
from tests.support.matches import assert_replays
played = Match.objects.exclude(ended_at=None).exclude(started_at=None)
print(len([assert_replays(match) for match in played]))
"""


def assert_every_match_replays(stack):
    replayed = stack.run("shell", "--no-imports", "--command", REPLAY_ALL)
    assert replayed.returncode == 0, replayed.stderr
    assert int(replayed.stdout) > 0


def assert_writes_are_refused(site, player, kod):
    """In every way of asking, and by the health check. It is `player`'s turn in the match `kod`."""
    move, page = {"id": kod, "move": "R@D5"}, site.http.get("/admin/login/")
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
    form = {"csrfmiddlewaretoken": token, "username": "admin", "password": "anything"}
    for response in (
        player.request("POST", "/graphql", json={"query": PLAY, "variables": move}),
        player.request("POST", f"/api/v1/matches/{kod}/moves", json={"notation": "R@D5"}),
        site.http.post("/admin/login/", data=form),
        site.http.get("/healthz"),
    ):
        assert response.status_code == 503, response.url
        assert response.headers["Retry-After"] == "2"
    socket = player.socket()
    socket.subscribe(PLAY, **move)
    assert "UNAVAILABLE" in str(socket.receive())
    assert player.match(kod, "moveCount") == {"moveCount": 0}
