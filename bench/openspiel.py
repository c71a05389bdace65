"""Tries every default game of OpenSpiel: through the API to its end, from its record, and in
`check_game`. Run it as `python -m bench.openspiel [NAME…]`."""

import sys
from collections import defaultdict
from random import Random
from typing import Any

import httpx

from bench.server import serving
from games import records
from games.registry import GAMES
from stolik import AnyGame
from stolik.testing import check_game
from stolik_openspiel.catalogue import Unsupported, adapted, default_games

CHECKED_GAMES = 4
_PLAY = """mutation($id: ID!, $move: String!) {
    play(matchId: $id, move: {notation: $move}) { match { toMove } error { message } }
}"""


def main() -> None:
    failures: dict[str, list[str]] = defaultdict(list)
    games, names = {}, sys.argv[1:] or default_games()
    for name in names:
        try:
            games[name] = GAMES[adapted(name).name] = adapted(name)
        except Unsupported as error:
            failures[str(error).removeprefix(name).strip()].append(name)
    with (
        serving(STOLIK_OPENSPIEL_GAMES=",".join(games)) as server,
        httpx.Client(base_url=f"http://127.0.0.1:{server.port}", trust_env=False) as http,
    ):
        tokens = [_post(http, "/guests", None, {})["token"] for _seat in range(8)]
        for name, game in games.items():
            try:
                record = records.verify(_played(http, tokens, game, Random(name)))
                if record.outcome.reason != "PLAYED_OUT":
                    raise ValueError(f"it ended by {record.outcome.reason}")
                check_game(game, games=CHECKED_GAMES)
                print(f"{name}: {len(record.moves)} moves", flush=True)
            except (AssertionError, ValueError, httpx.HTTPError) as error:
                failures[str(error).splitlines()[0]].append(name)
    print(f"\n{len(names) - sum(map(len, failures.values()))} of {len(names)} pass.")
    for why, failed in failures.items():
        print(f"{', '.join(failed)}: {why}")


def _played(http: httpx.Client, tokens: list[str], game: type[AnyGame], rng: Random) -> bytes:
    """The text record of a match of random moves."""
    seats = game.seat_counts[0]
    match = _post(http, "/matches", tokens[0], {"game": game.name, "seats": seats})
    id = match["id"]
    for token in tokens[1:seats]:
        match = _post(http, f"/matches/{id}/join", token, None)
    while match["toMove"]:
        token = tokens[rng.choice(match["toMove"])]
        seen = _graphql(http, token, "query($id: ID!) { match(id: $id) { legalMoves } }", id=id)
        played = _graphql(http, token, _PLAY, id=id, move=rng.choice(seen["legalMoves"]))
        if played["error"]:
            raise ValueError(played["error"]["message"])
        match = played["match"]
    query = "query($id: ID!) { matchRecord(matchId: $id) { text } }"
    return str(_graphql(http, tokens[0], query, id=id)["text"]).encode()


def _post(http: httpx.Client, path: str, token: str | None, body: object) -> Any:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    address = path if path == "/graphql" else f"/api/v1{path}"
    return http.post(address, json=body, headers=headers, timeout=60).raise_for_status().json()


def _graphql(http: httpx.Client, token: str, query: str, **variables: str) -> Any:
    answer = _post(http, "/graphql", token, {"query": query, "variables": variables})
    if "errors" in answer:
        raise ValueError(answer["errors"][0]["message"])
    return next(iter(answer["data"].values()))


if __name__ == "__main__":
    main()
