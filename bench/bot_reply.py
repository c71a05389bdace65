"""How long a client waits for a bot's reply on an idle server."""

import argparse
import asyncio
import json
import statistics
import time
from itertools import product
from random import Random

import uvloop

from bench.client import PLAY, Client, Follower
from bench.server import serving

_LEGAL = "query($id: ID!) { match(id: $id) { legalMoves moveCount } }"


async def replies(port: int, game: str, level: str, count: int) -> list[float]:
    client, rng = await Client.guest(port), Random(0)
    seconds: list[float] = []
    while len(seconds) < count:
        id = await client.create(game, bots=[level], firstSeat=0)
        follower = await Follower.open(port, id, client.headers)
        await follower.sees(1 if game == "FLOTYLLA" else 0)  # the bot's fleet
        while len(seconds) < count and follower.match["status"] == "ACTIVE":
            await asyncio.sleep(rng.uniform(0.05, 0.1))  # so as not to fall in step with a poll
            match = await client.call(_LEGAL, id=id)
            sent = time.perf_counter()
            await client.call(PLAY, id=id, move=rng.choice(match["legalMoves"]))
            await follower.sees(match["moveCount"] + 1)
            if (
                follower.match["toMove"] == [1]
                or follower.match["moveCount"] > match["moveCount"] + 1
            ):
                await follower.sees(match["moveCount"] + 2)
                seconds.append(time.perf_counter() - sent)
        await follower.socket.close()
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=40)
    options = parser.parse_args()
    with serving() as server:
        for game, level in product(("FLOTYLLA", "KOD"), ("EASY", "MEDIUM", "HARD")):
            seconds = uvloop.run(replies(server.port, game, level, options.moves))
            figures = {"median_ms": statistics.median(seconds), "slowest_ms": max(seconds)}
            print(game, level, json.dumps({k: round(1000 * v) for k, v in figures.items()}))


if __name__ == "__main__":
    main()
