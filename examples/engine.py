"""An outside engine: a bot account that accepts every challenge and plays all of its matches.

    python examples/engine.py register NAME [SERVER]    asks for a password, and prints a token
    STOLIK_TOKEN=... python examples/engine.py run [SERVER] [TOURNAMENT_ID]

Put your own thinking in `choose`.
"""

import os
import random
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from getpass import getpass
from threading import Thread
from typing import Any

from httpx import TransportError
from play import ERROR, MATCH, SERVER, Refused, Stolik
from websockets.exceptions import WebSocketException


def choose(match: dict[str, Any]) -> str:
    """To see the board, add `view { ... }` to what `play_matches` asks for."""
    return str(random.choice(match["legalMoves"]))


def register(name: str, server: str = SERVER) -> None:
    session = Stolik(server).call(
        f"""mutation($name: String!, $password: String!) {{
            signUp(name: $name, password: $password) {{ token {ERROR} }}
        }}""",
        name=name,
        password=getpass(),
    )
    owner = Stolik(server, session["token"])
    owner.call(f"mutation {{ becomeBot {{ {ERROR} }} }}")
    # The engine gets a token that can play, and cannot change the account.
    query = f'mutation {{ createToken(name: "engine", scopes: [PLAY]) {{ token {ERROR} }} }}'
    print(owner.call(query)["token"])


def run(server: str = SERVER, tournament_id: str | None = None) -> None:
    stolik = Stolik(server, os.environ["STOLIK_TOKEN"])
    if tournament_id:
        query = f"mutation($id: ID!) {{ joinTournament(tournamentId: $id) {{ {ERROR} }} }}"
        stolik.call(query, id=tournament_id)
    Thread(target=keep_on, args=(accept_challenges, stolik), daemon=True).start()
    keep_on(play_matches, stolik)


def accept_challenges(stolik: Stolik) -> None:
    for update in stolik.follow("subscription { myLobbyUpdates { challenge { id status } } }"):
        if (challenge := update["challenge"]) and challenge["status"] == "PENDING":
            query = f"mutation($id: ID!) {{ acceptChallenge(challengeId: $id) {{ {ERROR} }} }}"
            with suppress(Refused):  # it may just have been taken back
                stolik.call(query, id=challenge["id"])


def play_matches(stolik: Stolik) -> None:
    for update in stolik.follow(f"subscription {{ myMatchUpdates {{ match {{ {MATCH} }} }} }}"):
        if (match := update["match"]) and match["legalMoves"]:
            stolik.take_turn(match, choose(match))


def keep_on(work: Callable[[Stolik], None], stolik: Stolik) -> None:
    """Both streams open with all that is waiting, so after a break it is enough to start again."""
    while True:
        try:
            work(stolik)
        except (OSError, TransportError, WebSocketException):
            pass
        except Refused as refusal:
            if refusal.args[0] not in ("UNAVAILABLE", "RATE_LIMITED"):
                raise
        time.sleep(1)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["register", name, *rest]:
            register(name, *rest)
        case ["run", *rest]:
            run(*rest)
        case _:
            sys.exit(__doc__)
