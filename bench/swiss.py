"""A Swiss of 1,024 over the board, while others play; and a Swiss of 256 bots, with finals."""

import argparse
import asyncio
import statistics
import time
from random import Random
from typing import Any

from bench.bystander import Bystanders
from bench.client import Client
from bench.server import serving
from bench.tournament_scale import RESULTS

_CREATE = "mutation($it: TournamentInput!) { createTournament(input: $it) { tournament { id } } }"
_CHANGE = "mutation($id: ID!) { %s(tournamentId: $id %s) { error { code } } }"
_READ = "query($id: ID!) { tournament(id: $id) { %s } }"
_RECORD = """mutation($id: ID!, $points: [Int!]) {
  recordResult(pairingId: $id, points: $points) { error { code } }
}"""
_STANDINGS = "standings { rank entrant { name } points played wins buchholz explanation }"
_POLL_SECONDS = 0.05

chance = Random(1)


async def large_field(port: int, game: str, table_size: int, entrants: int) -> None:
    client, others = await Client.guest(port), Bystanders(port)
    settings = {"game": game, "tableSize": table_size, "overTheBoard": True}
    id = await _create(client, settings)
    for number in range(entrants):
        await client.call(_CHANGE % ("addNamedEntrant", f'name: "Entrant {number}"'), id=id)
    await client.call(_CHANGE % ("startTournament", ""), id=id)
    rounds = (await client.call(_READ % "swissRounds", id=id))["swissRounds"]
    draws, reads, moves = [], [], []
    for number in range(1, rounds):
        *games, last = await _games(client, id, number)
        for pairing in games:
            await client.call(_RECORD, id=pairing["id"], points=_result(game, table_size))
        async with others.playing():
            started = time.perf_counter()
            await client.call(_RECORD, id=last["id"], points=_result(game, table_size))
            while not await _is_drawn(client, id, number + 1, len(games) + 1):  # noqa: ASYNC110
                await asyncio.sleep(_POLL_SECONDS)
            draws.append(time.perf_counter() - started)
        moves += others.moves
        for _repeat in range(3):
            started = time.perf_counter()
            await client.call(_READ % _STANDINGS, id=id)
            reads.append(time.perf_counter() - started)
    async with others.playing():
        await asyncio.sleep(5)
    print(f"{entrants} entrants, {game}, tables of {table_size}, {rounds} rounds")
    for what, seconds in (
        ("from the last result to the next round", draws),
        ("the standings", reads),
        ("a move while a round is drawn", moves),
        ("a move at rest", others.moves),
    ):
        median, slowest = 1000 * statistics.median(seconds), 1000 * max(seconds)
        print(f"  {what:<40}median {median:6.0f} ms, slowest {slowest:6.0f} ms")
    print("  each draw, in ms:", *(round(1000 * seconds) for seconds in draws))


async def bots(port: int, game: str, entrants: int) -> None:
    client = await Client.guest(port)
    id = await _create(client, {"game": game, "finalists": 8})
    for _bot in range(entrants):
        await client.call(_CHANGE % ("addBotEntrant", "level: EASY"), id=id)
    started = time.perf_counter()
    await client.call(_CHANGE % ("startTournament", ""), id=id)
    while not (await client.call(_READ % "endedAt", id=id))["endedAt"]:  # noqa: ASYNC110
        await asyncio.sleep(2)
    read = await client.call(_READ % "status rounds { pairings { status } }", id=id)
    games = [pairing["status"] for round in read["rounds"] for pairing in round["pairings"]]
    rounds = len(read["rounds"])
    print(
        f"{entrants} bots, {game}: {read['status']} after {time.perf_counter() - started:.0f} s,",
        f"with {games.count('PLAYED')} of {len(games)} games played, in {rounds} rounds",
    )


async def _create(client: Client, settings: dict[str, object]) -> str:
    created = await client.call(_CREATE, it={"name": "Scale", "format": "SWISS", **settings})
    return str(created["tournament"]["id"])


async def _games(client: Client, id: str, number: int) -> list[Any]:
    read = await client.call(_READ % f"rounds(number: {number}) {{ pairings {{ id }} }}", id=id)
    return [pairing for round in read["rounds"] for pairing in round["pairings"]]


async def _is_drawn(client: Client, id: str, number: int, games: int) -> bool:
    """It has all its pairings. The cheap question comes first, to leave the cores to the draw."""
    current = (await client.call(_READ % "currentRound", id=id))["currentRound"]
    return current == number and len(await _games(client, id, number)) == games


def _result(game: str, seats: int) -> list[int]:
    if game == "FLOTYLLA":
        return list(chance.choice(RESULTS))
    return chance.sample([2, 0, 0, 0][:seats], seats)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["draws", "bots"])
    parser.add_argument("--game", choices=["FLOTYLLA", "KOD"], default="FLOTYLLA")
    parser.add_argument("--table-size", type=int, choices=[2, 4], default=2)
    parser.add_argument("--entrants", type=int, help="a multiple of the table size")
    given = parser.parse_args()
    with serving() as server:
        if given.what == "bots":
            asyncio.run(bots(server.port, given.game, given.entrants or 256))
        else:
            entrants = given.entrants or 1024
            asyncio.run(large_field(server.port, given.game, given.table_size, entrants))


if __name__ == "__main__":
    main()
