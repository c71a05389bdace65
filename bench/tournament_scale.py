"""What results and standings cost in a large tournament and in one of eight, timed in turns."""

import argparse
import asyncio
import statistics
import time
from collections import defaultdict
from random import Random
from typing import Any, Self

from bench.client import Client
from bench.server import serving
from stolik_flotylla import Flotylla
from tournaments.pure.results import possible_points

SMALL = 8
#: One result in this many is paired with one in a small tournament.
SAMPLED = 20
REPEATS = 20
RESULTS = sorted(possible_points(Flotylla))

_CREATE = """mutation {
  createTournament(input: {name: "Scale", game: FLOTYLLA, overTheBoard: true}) { tournament { id } }
}"""
_ADD = """mutation($id: ID!, $name: String!) {
  addNamedEntrant(tournamentId: $id, name: $name) { error { code } }
}"""
_START = "mutation($id: ID!) { startTournament(tournamentId: $id) { error { code } } }"
_RECORD = """mutation($id: ID!, $points: [Int!], $reason: String) {
  recordResult(pairingId: $id, points: $points, reason: $reason) {
    tournament { status } error { code }
  }
}"""
_READ = "query($id: ID!) { tournament(id: $id) { %s } }"
_STANDINGS = "status standings { rank entrant { name } points played wins decidedBy explanation }"
_CROSSTABLE = "crosstable { cells { games { points opponentPoints } } }"

chance = Random(1)
#: By what was timed, and by the size of the field.
seconds: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))


class Event:
    def __init__(self, client: Client, id: str, size: int) -> None:
        self.client, self.id, self.size = client, id, size

    @classmethod
    async def start(cls, client: Client, size: int) -> Self:
        event = cls(client, (await client.call(_CREATE))["tournament"]["id"], size)
        for number in range(size):
            await client.call(_ADD, id=event.id, name=f"Entrant {number}")
        await event.timed("starting", _START, id=event.id)
        return event

    async def timed(self, what: str, query: str, **variables: object) -> Any:
        started = time.perf_counter()
        answer = await self.client.call(query, **variables)
        seconds[what][self.size].append(time.perf_counter() - started)
        return answer

    async def pairings(self, status: str) -> list[str]:
        read = await self.client.call(_READ % "rounds { pairings { id status } }", id=self.id)
        games = (pairing for round in read["rounds"] for pairing in round["pairings"])
        return [pairing["id"] for pairing in games if pairing["status"] == status]

    async def record(self, what: str, pairing_id: str, reason: str | None = None) -> None:
        await self.timed(what, _RECORD, id=pairing_id, points=chance.choice(RESULTS), reason=reason)

    async def play_out(self, what: str) -> None:
        while waiting := await self.pairings("PENDING"):
            for pairing_id in waiting:
                await self.record(what, pairing_id)


async def measure(port: int, size: int) -> None:
    client = await Client.guest(port)
    large = await Event.start(client, size)
    smalls: list[Event] = []
    waiting: list[str] = []
    for index, pairing_id in enumerate(await large.pairings("PENDING")):
        is_sampled = index % SAMPLED == 0
        await large.record("a regular result" if is_sampled else "", pairing_id)
        if is_sampled:
            if not waiting:
                smalls.append(await Event.start(client, SMALL))
                waiting = await smalls[-1].pairings("PENDING")
            await smalls[-1].record("a regular result", waiting.pop(0))
    for event in (*smalls[:-1], large):
        await event.play_out("a playoff result")

    finished = [(event, await event.pairings("PLAYED")) for event in (smalls[0], large)]
    for _repeat in range(REPEATS):
        for event, _played in finished:
            read = await event.timed("the final standings", _READ % _STANDINGS, id=event.id)
            assert read["status"] == "FINISHED"
            await event.timed("the crosstable", _READ % _CROSSTABLE, id=event.id)
    for repeat in range(REPEATS):
        for event, played in finished:
            await event.record("a correction after the end", played[repeat], reason="Recounted")
    client.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, choices=range(40, 129), metavar="N", default=128)
    size = parser.parse_args().entrants
    with serving() as server:
        asyncio.run(measure(server.port, size))
    print(f"{'median ms':<28}{SMALL:>8}{size:>8}{'slowest':>9}")
    for what, sides in seconds.items():
        if what and sides[SMALL] and sides[size]:
            small, large = (1000 * statistics.median(sides[each]) for each in (SMALL, size))
            print(f"{what:<28}{small:>8.1f}{large:>8.1f}{1000 * max(sides[size]):>9.1f}")


if __name__ == "__main__":
    main()
