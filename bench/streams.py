"""What idle subscriptions cost in memory, and how quickly a move reaches a crowd."""

import argparse
import asyncio
import json
import resource
import statistics
import time

import uvloop

from bench.client import PLAY, Client, Follower
from bench.server import Server, serving

AT_A_TIME = 100


async def follow_all(port: int, wanted: list[tuple[str, dict[str, str]]]) -> list[Follower]:
    followers: list[Follower] = []
    for start in range(0, len(wanted), AT_A_TIME):
        some = wanted[start : start + AT_A_TIME]
        followers += await asyncio.gather(*(Follower.open(port, *each) for each in some))
    return followers


async def close_all(followers: list[Follower]) -> None:
    await asyncio.gather(*(follower.socket.close() for follower in followers))
    await asyncio.sleep(1)


async def started_match(port: int) -> tuple[str, list[Client]]:
    players = [await Client.guest(port) for _seat in range(2)]
    id = await players[0].create()
    await players[1].join(id)
    for player in players:
        await player.call(PLAY, id=id, move="fleet random")
    return id, players


async def idle(server: Server, count: int) -> dict[str, object]:
    """Each subscription has its own socket and token, and each match has two."""
    wanted = []
    for _match in range(count // 2):
        id, players = await started_match(server.port)
        for player in players:
            wanted.append((id, player.headers))
            player.close()
    web = server.web_process()
    await close_all(await follow_all(server.port, wanted[:AT_A_TIME]))
    before, peaks = web.memory_info().rss, []
    for _round in range(4):
        followers = await follow_all(server.port, wanted)
        peaks.append(web.memory_info().rss)
        await close_all(followers)
    return {
        "subscriptions": len(wanted),
        "kb_each": round((peaks[0] - before) / len(wanted) / 1000, 1),
        "mb_before": round(before / 1e6),
        "mb_with_all_open_in_each_round": [round(peak / 1e6) for peak in peaks],
    }


async def crowd(server: Server, count: int) -> dict[str, object]:
    id, players = await started_match(server.port)
    spectators = await follow_all(server.port, [(id, {})] * count)
    seconds = []
    for number in range(3, 23):
        sent = time.perf_counter()
        await players[1 - number % 2].call(PLAY, id=id, move=f"A{(number - 1) // 2}")
        await asyncio.gather(*(spectator.sees(number) for spectator in spectators))
        seconds.append(time.perf_counter() - sent)
    await close_all(spectators)
    return {
        "spectators": count,
        "median_s_until_the_last_has_it": round(statistics.median(seconds), 3),
        "slowest_s": round(max(seconds), 3),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--idle", type=int, default=5000)
    parser.add_argument("--spectators", type=int, default=1000)
    options = parser.parse_args()
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    with serving() as server:
        print(json.dumps(uvloop.run(crowd(server, options.spectators))), flush=True)
    with serving() as server:  # a new one, with no memory to spare from the crowd
        print(json.dumps(uvloop.run(idle(server, options.idle))))


if __name__ == "__main__":
    main()
