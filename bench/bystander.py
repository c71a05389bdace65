"""People who play as usual, and note how the server treats them."""

import asyncio
import statistics
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from random import Random

from bench.client import PLAY, Client, Follower
from stolik_flotylla.rules import GRID

PAUSE_SECONDS = 0.03


class Bystanders:
    def __init__(self, port: int) -> None:
        self.port = port
        self.moves: list[float] = []
        self.reads: list[float] = []
        self.timeouts: list[float] = []

    @asynccontextmanager
    async def playing(self) -> AsyncIterator[None]:
        """Two of them move, one reads, and one lets a clock run out again and again."""
        first, second, reader, idler, waiter = [await Client.guest(self.port) for _ in range(5)]
        async with asyncio.TaskGroup() as group:
            jobs = (self._move(first, second), self._read(reader), self._time_out(idler, waiter))
            tasks = list(map(group.create_task, jobs))
            await asyncio.sleep(1)
            self.moves, self.reads = [], []
            yield
            for task in tasks:
                task.cancel()

    def figures(self) -> dict[str, float]:
        def p99(seconds: list[float]) -> int:
            return round(1000 * statistics.quantiles(seconds, n=100, method="inclusive")[98])

        return {
            "moves": len(self.moves),
            "move_p99_ms": p99(self.moves),
            "slowest_move_ms": round(1000 * max(self.moves)),
            "read_p99_ms": p99(self.reads),
            "timeouts": len(self.timeouts),
            "latest_timeout_s": round(max(self.timeouts, default=0), 2),
        }

    async def _move(self, *players: Client) -> None:
        while True:
            id = await start(*players)
            follower, rng = await Follower.open(self.port, id, players[0].headers), Random(0)
            scripts = [iter(["fleet random", *rng.sample(GRID.names, 100)]) for _seat in players]
            while follower.match["status"] == "ACTIVE":
                seat, sent = follower.match["toMove"][0], time.perf_counter()
                await players[seat].call(PLAY, id=id, move=next(scripts[seat]))
                await follower.sees(follower.match["moveCount"] + 1)
                self.moves.append(time.perf_counter() - sent)
                await asyncio.sleep(PAUSE_SECONDS)
            await follower.socket.close()

    async def _read(self, reader: Client) -> None:
        while True:
            sent = time.perf_counter()
            await reader.call("{ lobby { nodes { id game } } }")
            self.reads.append(time.perf_counter() - sent)
            await asyncio.sleep(0.1)

    async def _time_out(self, idler: Client, waiter: Client) -> None:
        while True:
            id = await start(waiter, idler, clock={"perMoveSeconds": 2})
            follower = await Follower.open(self.port, id, waiter.headers)
            deadline = follower.match["deadline"]
            while follower.match["status"] == "ACTIVE":
                await follower.hear()
            if deadline:
                late = datetime.now(UTC) - datetime.fromisoformat(deadline)
                self.timeouts.append(late.total_seconds())
            await follower.socket.close()


async def start(host: Client, guest: Client, **options: object) -> str:
    id = await host.create(**options)
    await guest.join(id)
    return id
