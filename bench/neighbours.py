"""What the costliest allowed uses cost everyone else. Limits are on, and all share an address."""

import argparse
import asyncio
import json
import os
import re
import statistics
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import uvloop

from bench.bot_reply import replies
from bench.bystander import Bystanders, start
from bench.client import PLAY, Client, Follower, open_socket, subscribe
from bench.server import MANAGE, Server, serving
from stolik_flotylla.rules import GRID

BIG = 128
MB = 1024 * 1024
Figures = dict[str, Any]

_PAGE_SCRIPT = MANAGE.parent / "web/static/web/tournament/live.js"
_CHANGE = "mutation($id: ID!) { %s(tournamentId: $id %s) { error { code } } }"
_CREATE = """mutation($it: TournamentInput!) {
  createTournament(input: $it) { tournament { id inviteCode } }
}"""
_COUNT_UNPLAYED = "print(Pairing.objects.filter(status='PENDING').count())"
_RESIGN = "mutation($id: ID!) { resign(matchId: $id) { error { code } } }"


async def crosstable_readers(server: Server) -> Figures:
    """20 anonymous clients keep reading a big tournament's crosstable, each with its own query."""
    id, others, answers = await _big(await Client.guest(server.port)), Bystanders(server.port), []

    async def keep_reading(name: str) -> None:
        cells = "entrant { name } cells { games { status points opponentPoints } }"
        query = f"query($id: ID!) {{ {name}: tournament(id: $id) {{ crosstable {{ {cells} }} }} }}"
        reader = await Client.anonymous(server.port)
        while True:
            answers.append(b"RATE_LIMITED" not in await reader.post(query, id=id))

    async with others.playing():
        readers = [asyncio.create_task(keep_reading(f"t{number}")) for number in range(20)]
        await asyncio.sleep(40)
    for reader in readers:
        reader.cancel()
    return others.figures() | {"crosstables": sum(answers), "refused": answers.count(False)}


async def stalled_sockets(server: Server) -> Figures:
    """3 sockets each subscribe 100 times to its rounds, with different queries, and never read."""
    id = await _big(await Client.guest(server.port))
    rounds = "rounds { pairings { id status first { name } second { name } } }"
    query = "subscription($id: ID!) { t%d: tournamentUpdates(tournamentId: $id) { %s } }"
    reader = await open_socket(server.port, {})
    for number in range(5):  # so that the memory for making an answer is there beforehand
        await subscribe(reader, number, query % (1000 + number, rounds), id=id)
        await reader.recv()
    await reader.close()
    sockets = [await open_socket(server.port, {}) for _socket in range(3)]
    ports, started = {socket.local_address[1] for socket in sockets}, time.monotonic()
    async with _memory(server) as figures:
        for index, socket in enumerate(sockets):
            socket.transport.pause_reading()
            for number in range(100):
                await subscribe(socket, number, query % (100 * index + number, rounds), id=id)
        while ports and time.monotonic() - started < 120:
            await asyncio.sleep(1)
            ports &= {c.raddr.port for c in server.web_process().net_connections() if c.raddr}
    return figures | {"still_open": len(ports), "after_s": round(time.monotonic() - started)}


async def hard_bots(server: Server, *, resigning: bool) -> Figures:
    """One guest has 100 matches of Kod with three HARD bots, and another plays an EASY one."""
    guest = await Client.guest(server.port)
    ids = [await guest.create("KOD", seats=4, bots=["HARD"] * 3) for _match in range(100)]
    waiting = "{ myMatches(myTurn: true, first: 100) { nodes { id legalMoves } } }"

    async def keep_moving() -> None:
        while True:
            for match in (await guest.call(waiting))["nodes"]:
                await guest.post(PLAY, id=match["id"], move=match["legalMoves"][0])
            await asyncio.sleep(0.2)

    for id in ids if resigning else ():
        await guest.call(_RESIGN, id=id)
    mover = asyncio.create_task(keep_moving())
    await asyncio.sleep(1)
    seconds = await replies(server.port, "FLOTYLLA", "EASY", 30)
    mover.cancel()
    reader = await Client.anonymous(server.port)
    running = await reader.call(
        "{ matches(game: KOD, status: ACTIVE, first: 100) { nodes { id } } }"
    )
    return {
        "median_reply_ms": round(1000 * statistics.median(seconds)),
        "slowest_reply_ms": round(1000 * max(seconds)),
        "hard_matches_left": len(running["nodes"]),
    }


async def watching_entrants(server: Server, *, private: bool) -> Figures:
    """All 128 entrants of an online tournament have its page open, while results come in."""
    organiser = await Client.guest(server.port)
    entrants = [await Client.guest(server.port) for _entrant in range(BIG)]
    id = await _big(organiser, entrants, isPrivate=private)
    page = _page_constant("UPDATES")
    shown = {"isWhole": True, "withCrosstable": False, "withGroups": False, "withTitles": False}
    sockets = [await open_socket(server.port, each.headers) for each in (organiser, *entrants)]
    for socket in sockets:
        await subscribe(socket, 1, page, id=id, round=1, **shown)
    opening = [json.loads(await socket.recv())["payload"]["data"] for socket in sockets][1:]
    games = [data["tournamentUpdates"]["myNextGame"]["matchId"] for data in opening]
    losers = list(dict(zip(games, entrants, strict=True)).items())[:20]
    cpu = server.cpu_seconds()
    for match_id, loser in losers:
        await loser.call(_RESIGN, id=match_id)
        for socket in sockets:
            await socket.recv()
        await asyncio.sleep(0.3)
    return {"cpu_s_per_result": round((server.cpu_seconds() - cpu) / len(losers), 3)}


async def big_starts(server: Server, *, online: bool) -> Figures:
    """One guest starts and cancels big tournaments of 4 cycles until refused."""
    organiser, others = await Client.guest(server.port), Bystanders(server.port)
    entrants = [await Client.guest(server.port) for _entrant in range(BIG * online)]
    ids = [await _big(organiser, entrants, cycles=4, starting=False) for _each in range(4)]
    seconds = []
    async with others.playing():
        for id in ids:
            sent = time.perf_counter()
            if b"RATE_LIMITED" in await organiser.post(_CHANGE % ("startTournament", ""), id=id):
                break
            seconds.append(round(time.perf_counter() - sent, 1))
            await organiser.call(_CHANGE % ("cancelTournament", ""), id=id)
            await asyncio.sleep(15)  # in which a worker clears its games away
    left = int(server.shell(_COUNT_UNPLAYED))
    return others.figures() | {"starts_s": seconds, "unplayed_left": left}


async def export(server: Server) -> Figures:
    """A player with 5,000 matches of 42 moves asks for `myData`."""
    players = [await Client.guest(server.port) for _seat in range(2)]
    id, others = await start(*players), Bystanders(server.port)
    for move in ["fleet random", *Random(0).sample(GRID.names, 20)]:
        for player in players:
            await player.call(PLAY, id=id, move=move)
    await players[0].call(_RESIGN, id=id)
    server.shell(f"from bench.seed import copy_match; copy_match('{id}', 4999)")
    async with others.playing(), _memory(server) as figures:
        sent = time.perf_counter()
        size = len(await players[0].post("{ myData }"))
    answer = {"answer_mb": round(size / MB, 1), "answer_s": round(time.perf_counter() - sent, 1)}
    return others.figures() | figures | answer


async def full_broker(server: Server, *, messages: int) -> Figures:
    """Old sweeps wait in the embedded broker, as after a worker was long frozen."""
    queues, others = Path(server.environment["STOLIK_DATA_DIR"], "queues"), Bystanders(server.port)
    server.shell(
        "from games.tasks import sweep_matches as sweep\n"
        f"for _ in range({messages}): sweep.apply_async(queue='held', expires=5)"
    )
    await asyncio.sleep(5)
    async with others.playing():
        workers = [each for each in server.family() if each != server.web_process()]
        cpu, started = sum(sum(each.cpu_times()[:2]) for each in workers), time.monotonic()
        for file in list((queues / "held").iterdir()):
            file.rename(queues / "referee" / file.name)
        for _look in range(240):
            await asyncio.sleep(0.5)
            if not any((queues / "referee").glob("[0-9]*")):
                break
        figures = {"emptied_s": round(time.monotonic() - started, 1)}
        figures["cpu_s"] = round(sum(sum(each.cpu_times()[:2]) for each in workers) - cpu, 1)
        await asyncio.sleep(3)
    return others.figures() | figures


async def unloadable_matches(server: Server) -> Figures:
    """The stored states of 150 matches are damaged, and their clocks run out."""
    players = [await Client.guest(server.port) for _seat in range(2)]
    for _match in range(150):
        await start(*players)
    server.shell(
        "Match.objects.update(state={'format': 99}, due_at=Match.objects.first().created_at)"
    )
    async with (others := Bystanders(server.port)).playing():
        await asyncio.sleep(20)
        listed = await players[0].call("{ matches(first: 100) { nodes { view { __typename } } } }")
        exported = await players[0].call("{ myData }")
    errors = server.log.read_text().count('"ERROR"')
    counts = {"listed": len(listed["nodes"]), "exported": len(exported["matches"])}
    return others.figures() | counts | {"errors_logged": errors}


async def idle(server: Server, seconds: int = 240) -> Figures:
    """Nothing happens, while a player follows a match that has days on its clock."""
    players = [await Client.guest(server.port) for _seat in range(2)]
    follower = await Follower.open(server.port, await start(*players), players[0].headers)

    def used() -> tuple[float, int]:
        written = sum(process.io_counters().write_bytes for process in server.family())
        return server.cpu_seconds(), written

    await asyncio.sleep(45)  # by then the absent player has been told of their turn
    before = used()
    await asyncio.sleep(seconds)
    cpu, written = (after - start for start, after in zip(before, used(), strict=True))
    await follower.socket.close()
    per_day = written / MB / seconds * 86_400
    return {"percent_of_a_core": round(100 * cpu / seconds, 2), "mb_a_day": round(per_day)}


def _page_constant(name: str) -> str:
    """A string from the tournament page's script, with the strings that it names filled in."""
    ((_quote, text),) = re.findall(rf'const {name} = (["`])(.*?)\1', _PAGE_SCRIPT.read_text(), re.S)
    return re.sub(r"\$\{(\w+)\}", lambda named: _page_constant(named[1]), text)


async def _big(
    organiser: Client, entrants: list[Client] | None = None, *, starting: bool = True, **setup: Any
) -> str:
    """A tournament of 128: online if it is given players, and else over the board."""
    created = await organiser.call(
        _CREATE,
        it={"name": "Big", "game": "FLOTYLLA", "overTheBoard": not entrants, "cycles": 1, **setup},
    )
    id, code = created["tournament"].values()
    for entrant in entrants or ():
        await entrant.call(_CHANGE % ("joinTournament", f"inviteCode: {json.dumps(code)}"), id=id)
    for number in range(0 if entrants else BIG):
        await organiser.call(_CHANGE % ("addNamedEntrant", f'name: "Entrant {number}"'), id=id)
    if starting:
        await organiser.call(_CHANGE % ("startTournament", ""), id=id)
    return str(id)


@asynccontextmanager
async def _memory(server: Server) -> AsyncIterator[Figures]:
    """Fills in how far the web process grows at most."""
    web, figures = server.web_process(), {}
    sizes = [web.memory_info().rss]

    async def watch() -> None:
        while True:
            sizes.append(web.memory_info().rss)
            await asyncio.sleep(0.05)

    watcher = asyncio.create_task(watch())
    yield figures
    watcher.cancel()
    figures["more_memory_mb"] = round((max(sizes) - sizes[0]) / MB, 1)


LOADS: dict[str, Callable[[Server], Awaitable[Figures]]] = {
    "crosstable": crosstable_readers,
    "stalled": stalled_sockets,
    "bots": partial(hard_bots, resigning=False),
    "bots-resigned": partial(hard_bots, resigning=True),
    "watching": partial(watching_entrants, private=False),
    "watching-private": partial(watching_entrants, private=True),
    "starts": partial(big_starts, online=False),
    "starts-online": partial(big_starts, online=True),
    "export": export,
    "broker-half": partial(full_broker, messages=6_500),
    "broker": partial(full_broker, messages=13_000),
    "unloadable": unloadable_matches,
    "idle": idle,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--loads", nargs="+", choices=LOADS, default=LOADS, metavar="LOAD")
    for name in parser.parse_args().loads:
        if name.startswith("broker") and "REDIS_URL" in os.environ:
            continue
        with serving(STOLIK_RATE_LIMITS="on") as server:
            print(name, json.dumps(uvloop.run(LOADS[name](server))), flush=True)


if __name__ == "__main__":
    main()
