"""A GraphQL client light enough to share two cores with the server that it measures."""

import asyncio
import json
import re
from typing import Any, Self

from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

#: What a client needs to redraw after a move: the move, its answer, and both boards.
FOLLOW = """subscription($id: ID!) {
  matchUpdates(matchId: $id) {
    moves { number seat notation shot { result } }
    match { status toMove moveCount deadline view { ... on FlotyllaView { boards { rows } } } }
  }
}"""
PLAY = """mutation($id: ID!, $move: String!, $key: String, $number: Int) {
  play(matchId: $id, move: {notation: $move}, key: $key, moveNumber: $number) {
    move { number shot { result } } error { code }
  }
}"""
_CREATE = """mutation($input: MatchInput!) {
  createMatch(input: $input) { match { id } error { code } }
}"""


class Client:
    """One keep-alive HTTP connection."""

    def __init__(self, port: int, streams: tuple[asyncio.StreamReader, asyncio.StreamWriter]):
        self.port, (self._reader, self._writer) = port, streams
        self.headers: dict[str, str] = {}

    @classmethod
    async def anonymous(cls, port: int) -> Self:
        return cls(port, await asyncio.open_connection("127.0.0.1", port))

    @classmethod
    async def guest(cls, port: int) -> Self:
        client = await cls.anonymous(port)
        token = (await client.call("mutation { createGuest { token } }"))["token"]
        client.headers = {"Authorization": f"Bearer {token}"}
        return client

    async def call(self, query: str, **variables: object) -> Any:
        """The answer's one field. Any error or refusal stops the benchmark."""
        return _only_field(json.loads(await self.post(query, **variables)))

    async def post(self, query: str, **variables: object) -> bytes:
        body = json.dumps({"query": query, "variables": variables}).encode()
        headers = {"Host": "127.0.0.1", "Content-Type": "application/json", **self.headers}
        head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        request = f"POST /graphql HTTP/1.1\r\n{head}Content-Length: {len(body)}\r\n\r\n"
        self._writer.write(request.encode() + body)
        (length,) = re.findall(rb"content-length: (\d+)", await self._reader.readuntil(b"\r\n\r\n"))
        return await self._reader.readexactly(int(length))

    async def create(self, game: str = "FLOTYLLA", **options: object) -> str:
        payload = await self.call(_CREATE, input={"game": game, "firstSeat": 0, **options})
        return str(payload["match"]["id"])

    async def join(self, id: str) -> None:
        await self.call("mutation($id: ID) { joinMatch(matchId: $id) { error { code } } }", id=id)

    def close(self) -> None:
        self._writer.close()


async def open_socket(port: int, headers: dict[str, str]) -> ClientConnection:
    socket = await connect(
        f"ws://127.0.0.1:{port}/graphql",
        subprotocols=[Subprotocol("graphql-transport-ws")],
        proxy=None,
        ping_interval=None,
        open_timeout=60,
        max_size=None,
    )
    await socket.send(json.dumps({"type": "connection_init", "payload": headers}))
    await socket.recv()
    return socket


async def subscribe(socket: ClientConnection, id: object, query: str, /, **variables: Any) -> None:
    request = {"query": query, "variables": variables}
    await socket.send(json.dumps({"id": str(id), "type": "subscribe", "payload": request}))


class Follower:
    """One socket that follows one match, and can play in it."""

    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.match: dict[str, Any] = {"moveCount": -1}
        self._unanswered = 0

    @classmethod
    async def open(cls, port: int, id: str, headers: dict[str, str]) -> Self:
        follower = cls(await open_socket(port, headers))
        await subscribe(follower.socket, "match", FOLLOW, id=id)
        await follower.sees(0)
        return follower

    async def play(self, **move: Any) -> None:
        self._unanswered += 1
        await subscribe(self.socket, move["number"], PLAY, **move)

    async def sees(self, move_count: int) -> None:
        """And has the answers to its own moves."""
        async with asyncio.timeout(60):
            while self.match["moveCount"] < move_count or self._unanswered:
                await self.hear()

    async def hear(self) -> None:
        message = json.loads(await self.socket.recv())
        if message["type"] == "complete":
            self._unanswered -= message["id"] != "match"
        else:
            answer = _only_field(message["payload"])
            self.match = answer["match"] if message["id"] == "match" else self.match


def _only_field(answer: Any) -> Any:
    if "data" not in answer or "errors" in answer:
        raise RuntimeError(answer)
    (value,) = answer["data"].values()
    if value.get("error"):
        raise RuntimeError(value)
    return value
