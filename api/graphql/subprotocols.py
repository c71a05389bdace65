"""The two WebSocket subprotocols of GraphQL, which differ in little but their messages' names."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any


class Ask(Enum):
    """What a client's message asks for."""

    INITIALISE = auto()
    START = auto()
    STOP = auto()
    PING = auto()
    NOTHING = auto()
    CLOSE = auto()


@dataclass(frozen=True)
class Subprotocol:
    name: str
    asks: Mapping[str, Ask]
    #: The type of a message that holds an answer.
    answer: str
    #: Whether an `error` message holds a list of errors, or only one.
    lists_errors: bool
    #: Whether starting an operation under an id in use replaces the old one, or is a fault.
    reuses_ids: bool
    #: The type of a message that clients expect regularly, or else they reconnect.
    keep_alive: str | None

    def error(self, id: str, errors: list[dict[str, Any]]) -> dict[str, Any]:
        return {"id": id, "type": "error", "payload": errors if self.lists_errors else errors[0]}


CURRENT = Subprotocol(
    "graphql-transport-ws",
    {
        "connection_init": Ask.INITIALISE,
        "subscribe": Ask.START,
        "complete": Ask.STOP,
        "ping": Ask.PING,
        "pong": Ask.NOTHING,
    },
    answer="next",
    lists_errors=True,
    reuses_ids=False,
    keep_alive=None,
)
#: That of the library subscriptions-transport-ws. The library graphql-ws speaks the other one.
OLDER = Subprotocol(
    "graphql-ws",
    {
        "connection_init": Ask.INITIALISE,
        "start": Ask.START,
        "stop": Ask.STOP,
        "connection_terminate": Ask.CLOSE,
    },
    answer="data",
    lists_errors=False,
    reuses_ids=True,
    keep_alive="ka",
)


def choose(offered: Collection[str]) -> Subprotocol | None:
    return next((each for each in (CURRENT, OLDER) if each.name in offered), None)
