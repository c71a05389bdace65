"""Runs Django's handler, for REST, the admin and the pages, in the threads of the lanes.

It is called as WSGI. As ASGI it would start a thread for each request, outside any lane.
"""

import re
import sys
from collections.abc import Iterable
from functools import partial
from io import BytesIO
from typing import Any

from django.core import signals
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocketClose

from api import lanes
from api.middleware import address_of, refused
from foundation.refusals import Refusal

_MOVE = re.compile(r"/api/v1/matches/[^/]+/moves")
#: A longer answer is a file, which is read as the client takes it.
_AT_ONCE_BYTES = 256 * 1024


class DjangoApplication:
    def __init__(self) -> None:
        self._handler = WSGIHandler()
        for signal in (signals.request_started, signals.request_finished):
            signal.disconnect(close_old_connections)  # `api.connections` looks after them

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await WebSocketClose()(scope, receive, send)
        is_move = scope["method"] == "POST" and _MOVE.fullmatch(scope["path"])
        lane = lanes.MOVES if is_move else lanes.OTHER
        environ = _environ(scope, scope["body"])
        try:
            answer = await lane.run(partial(_Answer, self._handler, environ))
        except Refusal as refusal:
            return await refused(scope["path"], refusal)(scope, receive, send)
        await send({"type": "http.response.start", **answer.head})
        while answer.has_more:
            await send({"type": "http.response.body", "body": answer.part, "more_body": True})
            await lane.run_bare(answer.read, patiently=True)
        return await send({"type": "http.response.body", "body": answer.part})


class _Answer:
    def __init__(self, handler: WSGIHandler, environ: dict[str, Any]) -> None:
        self._response = handler(environ, self._start)  # type: ignore[arg-type]
        self._chunks = iter(self._response)
        self.read()

    def _start(self, status: str, headers: Iterable[tuple[str, str]]) -> None:
        encoded = [
            (name.lower().encode(), text.strip().encode("latin-1")) for name, text in headers
        ]
        self.head = {"status": int(status[:3]), "headers": encoded}

    def read(self) -> None:
        self.part, self.has_more = b"", True
        for chunk in self._chunks:
            self.part += chunk
            if self._response.streaming and len(self.part) >= _AT_ONCE_BYTES:
                return
        self.has_more = False
        self._response.close()


def _environ(scope: Scope, body: bytes) -> dict[str, Any]:
    host, port = scope.get("server") or ("localhost", 80)
    environ: dict[str, Any] = {}
    for raw_name, value in scope["headers"]:
        if b"_" not in raw_name:  # it could pass for the header with a dash in its place
            name = "HTTP_" + raw_name.decode("latin-1").upper().replace("-", "_")
            earlier = [environ[name]] if name in environ else []
            joint = "; " if name == "HTTP_COOKIE" else ","
            environ[name] = joint.join([*earlier, value.decode("latin-1")])
    return environ | {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "CONTENT_TYPE": environ.get("HTTP_CONTENT_TYPE", ""),
        "CONTENT_LENGTH": str(len(body)),
        "REMOTE_ADDR": address_of(scope),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": BytesIO(body),
        "wsgi.errors": sys.stderr,
    }
