"""What a move costs under load, alone or in turns with a peer's benchmark."""

import argparse
import asyncio
import json
import os
import shlex
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, repeat
from random import Random
from uuid import uuid4

import uvloop

from bench.client import PLAY, Client, Follower
from bench.server import Server, new_database, serving
from stolik_flotylla.rules import GRID, PlaceFleet, random_fleet

WARM_UP_SECONDS = 5
WAYS = ("http", "socket", "any-core")
FIGURES = ("server_cpu_ms_per_move", "moves_per_s", "p50_ms", "p99_ms")


class Load:
    """Keeps matches going, each player moving as soon as it is their turn."""

    def __init__(
        self, server: Server, *, over_socket: bool = False, ports: Iterator[int] | None = None
    ) -> None:
        self.over_socket, self.ports = over_socket, ports or repeat(server.port)
        #: Each reads the CPU seconds of something.
        self.meters: dict[str, Callable[[], float]] = {"server_cpu": server.cpu_seconds}
        self.running = True
        self.latencies: list[float] = []
        self.finished = 0

    async def measure(self, matches: int, seconds: int) -> dict[str, float]:
        async with asyncio.TaskGroup() as tables:
            for seed in range(matches):
                tables.create_task(self._keep_playing(Random(seed)))
            await asyncio.sleep(WARM_UP_SECONDS)
            self.latencies, self.finished = [], 0
            before = {name: read() for name, read in self.meters.items()}
            started = time.perf_counter()
            await asyncio.sleep(seconds)
            elapsed = time.perf_counter() - started
            used = {name: read() - before[name] for name, read in self.meters.items()}
            latencies, finished, self.running = list(self.latencies), self.finished, False
        percentiles = statistics.quantiles(latencies, n=100)
        return {
            **{f"{n}_ms_per_move": round(1000 * s / len(latencies), 3) for n, s in used.items()},
            "moves_per_s": round(len(latencies) / elapsed),
            "p50_ms": round(1000 * percentiles[49], 1),
            "p99_ms": round(1000 * percentiles[98], 1),
            "matches_finished": finished,
        }

    async def _keep_playing(self, rng: Random) -> None:
        players = [await Client.guest(port) for port in list(islice(self.ports, 2))]
        while self.running:
            await self._play_match(players, rng)
        for player in players:
            player.close()

    async def _play_match(self, players: list[Client], rng: Random) -> None:
        id = await players[0].create()
        await players[1].join(id)
        sockets = [await Follower.open(each.port, id, each.headers) for each in players]
        scripts = [
            iter([str(PlaceFleet(random_fleet(rng))), *rng.sample(GRID.names, len(GRID.names))])
            for _player in players
        ]
        match = sockets[0].match
        while match["status"] == "ACTIVE" and self.running:
            seat, number = match["toMove"][0], match["moveCount"] + 1
            move = {"id": id, "move": next(scripts[seat]), "key": uuid4().hex, "number": number}
            sent = time.perf_counter()
            mover = sockets[seat].play if self.over_socket else partial(players[seat].call, PLAY)
            answer = asyncio.create_task(mover(**move))
            await sockets[1 - seat].sees(number)
            self.latencies.append(time.perf_counter() - sent)
            await answer
            await sockets[seat].sees(number)
            match = sockets[seat].match
        self.finished += match["status"] == "FINISHED"
        for follower in sockets:
            await follower.socket.close()


def run_stolik(way: str, matches: int, seconds: int) -> dict[str, float]:
    with serving(STOLIK_ONE_CORE="off" if way == "any-core" else "on") as server:
        return uvloop.run(Load(server, over_socket=way == "socket").measure(matches, seconds))


def run_peer(command: str, matches: int, seconds: int) -> dict[str, float]:
    with new_database() as url:
        output = subprocess.check_output(
            [*shlex.split(command), "--matches", str(matches), "--seconds", str(seconds)],
            env={**os.environ, "PEER_DATABASE_URL": url},
            text=True,
        )
    return dict(json.loads(output.splitlines()[-1]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=32)
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument(
        "--ways",
        nargs="+",
        choices=WAYS,
        default=WAYS,
        help="`play` over HTTP, over the socket, or over HTTP with STOLIK_ONE_CORE=off",
    )
    parser.add_argument(
        "--peer",
        metavar="COMMAND",
        help="is given --matches, --seconds and PEER_DATABASE_URL, and ends with a line of JSON",
    )
    options = parser.parse_args()
    results: dict[str, list[dict[str, float]]] = {}

    def record(name: str, result: dict[str, float]) -> None:
        results.setdefault(name, []).append(result)
        print(name, json.dumps(result), flush=True)

    for _run in range(options.runs):
        if options.peer:
            record("peer", run_peer(options.peer, options.matches, options.seconds))
        for way in options.ways:
            record(way, run_stolik(way, options.matches, options.seconds))
    for name, runs in results.items():
        medians = {figure: statistics.median(run[figure] for run in runs) for figure in FIGURES}
        print(name, "median", json.dumps(medians))


if __name__ == "__main__":
    main()
