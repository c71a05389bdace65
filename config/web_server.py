"""uvicorn, as Stolik runs it."""

import asyncio
import ctypes
import gc
import platform
import socket
from collections.abc import Hashable
from typing import Any

import uvicorn
from django.conf import settings
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from api import backpressure
from api.limits import HEAD_BYTES, SOCKET_MESSAGE_BYTES
from api.streams.hub import hub
from config import one_core
from config.supervisor import GRACE_SECONDS
from foundation import metrics

KEEP_ALIVE_SECONDS = 20
#: With the ping's interval and presence's grace, a silent client is noticed within a minute.
_PONG_SECONDS = 30
_M_ARENA_MAX = -8  # as in mallopt(3)


def serve(listener: socket.socket) -> None:
    # With the default of 700, every request pays for a collection. The middle generation is kept
    # small, as collecting it stops every thread.
    gc.set_threshold(20_000, 2, 40)
    _share_one_heap()
    metrics.reserve_room()
    _Server(web_config()).run([listener])


def _share_one_heap() -> None:
    """glibc gives each thread its own, and each would keep the memory of its largest answer."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def web_config() -> uvicorn.Config:
    return uvicorn.Config(
        "config.asgi:application",
        lifespan="on",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,
        backlog=4096,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=GRACE_SECONDS - 2,
        http=_BoundedHead,
        ws=_Socket,
        ws_max_size=SOCKET_MESSAGE_BYTES,
        ws_ping_interval=KEEP_ALIVE_SECONDS,
        ws_ping_timeout=_PONG_SECONDS,
        ws_per_message_deflate=False,  # it would cost more memory than the rest of a socket
    )


class _Server(uvicorn.Server):
    async def main_loop(self) -> None:
        keeping = asyncio.create_task(one_core.keep_together()) if settings.ONE_CORE else None
        await super().main_loop()
        if keeping:
            keeping.cancel()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        hub.close()  # uvicorn waits for open responses, and an event stream never ends by itself
        await super().shutdown(sockets)


class _Watched(asyncio.Protocol):
    """Tells `api.backpressure` what asyncio says of the connection's buffer."""

    _watched: Any = None
    _full_as: Hashable = None

    def connection_made(self, transport: Any) -> None:
        self._watched = transport
        super().connection_made(transport)

    def pause_writing(self) -> None:
        self._full_as = backpressure.filled(self._watched)
        super().pause_writing()

    def resume_writing(self) -> None:
        backpressure.emptied(self._full_as)
        super().resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        backpressure.emptied(self._full_as)
        super().connection_lost(exc)


class _Socket(_Watched, WebSocketsSansIOProtocol):
    pass


class _BoundedHead(_Watched, HttpToolsProtocol):
    """httptools would keep a request's address and headers in memory, however long they went on."""

    #: What has arrived of a head that is still incomplete.
    _head_bytes: int | None = None

    def on_message_begin(self) -> None:
        self._head_bytes = 0
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        super().on_headers_complete()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._head_bytes is not None and not self.transport.is_closing():
            self._head_bytes += len(data)
            if self._head_bytes > HEAD_BYTES:
                self.send_400_response(f"HEAD_SIZE: the limit is {HEAD_BYTES} bytes of headers.")
