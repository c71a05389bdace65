"""Signs in as a guest and plays a match against a bot over GraphQL, following it live.

    python examples/play.py [SERVER] [FLOTYLLA|KOD]

It needs `httpx` and `websockets`.
"""

import json
import random
import sys
from collections.abc import Iterator
from typing import Any

import httpx
from websockets.sync.client import connect
from websockets.typing import Subprotocol

SERVER = "http://127.0.0.1:8000"
ERROR = "error { code rule message }"
MATCH = "id mySeat moveCount legalMoves outcome { reason winner }"
#: The match moved on while an update was on its way, and the next one will say how.
OUT_OF_DATE = {"STALE", "NOT_YOUR_TURN", "WRONG_STATE", "FLEET_IS_FINAL"}


class Refused(Exception):
    """The server said no, with a code, any rule, and a sentence."""


class Stolik:
    def __init__(self, server: str, token: str | None = None) -> None:
        self.server = server
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.http = httpx.Client(base_url=server, headers=self.headers)

    def call(self, query: str, **variables: object) -> Any:
        """The one field that a query or mutation asks for."""
        request = {"query": query, "variables": variables}
        result = _only_field(self.http.post("/graphql", json=request).json())
        if error := result.get("error"):
            raise Refused(*error.values())
        return result

    def follow(self, query: str, **variables: object) -> Iterator[Any]:
        """The messages of a subscription, until the server completes it."""
        address = self.server.replace("http", "ws", 1) + "/graphql"
        with connect(address, subprotocols=[Subprotocol("graphql-transport-ws")]) as socket:
            socket.send(json.dumps({"type": "connection_init", "payload": self.headers}))
            socket.recv()
            request = {"query": query, "variables": variables}
            socket.send(json.dumps({"type": "subscribe", "id": "1", "payload": request}))
            while (message := json.loads(socket.recv()))["type"] != "complete":
                is_error, payload = message["type"] == "error", message["payload"]
                yield _only_field({"errors": payload} if is_error else payload)

    def take_turn(self, match: dict[str, Any], notation: str) -> None:
        try:
            self.call(
                f"""mutation($id: ID!, $move: MoveInput!, $number: Int) {{
                    play(matchId: $id, move: $move, moveNumber: $number) {{ {ERROR} }}
                }}""",
                id=match["id"],
                move={"notation": notation},
                number=match["moveCount"] + 1,
            )
        except Refused as refusal:
            if not OUT_OF_DATE & set(refusal.args):
                raise


def _only_field(answer: dict[str, Any]) -> Any:
    if errors := answer.get("errors"):
        raise Refused(errors[0]["extensions"]["code"], errors[0]["message"])
    (result,) = answer["data"].values()
    return result


def main(server: str = SERVER, game: str = "FLOTYLLA") -> None:
    guest = Stolik(server).call(f"mutation {{ createGuest {{ token {ERROR} }} }}")
    stolik = Stolik(server, guest["token"])
    match = stolik.call(
        f"""mutation($input: MatchInput!) {{
            createMatch(input: $input) {{ match {{ id }} {ERROR} }}
        }}""",
        input={"game": game, "bots": ["MEDIUM"]},
    )["match"]
    print(f"Watch at {server}/matches/{match['id']}/")

    for update in stolik.follow(
        f"""subscription($id: ID!) {{
            matchUpdates(matchId: $id, afterMove: 0) {{
                match {{ {MATCH} }} moves {{ number seat notation }}
            }}
        }}""",
        id=match["id"],
    ):
        for move in update["moves"]:
            print("{number}. seat {seat}: {notation}".format_map(move))
        match = update["match"]
        if match["legalMoves"]:
            stolik.take_turn(match, random.choice(match["legalMoves"]))
    print("{reason}, winning seat: {winner}".format_map(match["outcome"]))


if __name__ == "__main__":
    main(*sys.argv[1:])
