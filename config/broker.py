"""The embedded broker: a folder for each queue, and a file for each message.

Kombu's own `filesystem://` lets a reader take a file that is still being written, lists the whole
folder for every message, and polls. Here a worker sleeps on a named pipe, which senders write to.
"""

import json
import os
import selectors
import time
from collections import defaultdict, deque
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import Any
from uuid import uuid4

from kombu.transport import virtual

_BELL = ".bell"
#: For a file system that has no named pipes.
_POLL_SECONDS = 0.05


class Channel(virtual.Channel):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        #: What is left of the last listing of each folder.
        self._listed: dict[str, deque[str]] = defaultdict(deque)

    def _folder(self, queue: str) -> Path:
        client: Any = self.connection.client
        return Path(client.transport_options["folder"], queue)

    def _waiting(self, queue: str) -> list[str]:
        try:
            return [name for name in os.listdir(self._folder(queue)) if name[0] != "."]
        except FileNotFoundError:
            return []

    def _put(self, queue: str, message: dict[str, Any], **_kwargs: Any) -> None:
        folder, name = self._folder(queue), f"{time.time_ns()}-{uuid4().hex}"
        folder.mkdir(parents=True, exist_ok=True)
        draft = folder / f".{name}"
        draft.write_text(json.dumps(message))
        draft.rename(folder / name)
        _ring(folder)

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        folder, listed = self._folder(queue), self._listed[queue]
        while True:
            if not listed:
                listed.extend(sorted(self._waiting(queue)))
            if not listed:
                raise Empty
            file = folder / listed.popleft()
            # Another worker may win the file, and a power cut may have left it empty.
            with suppress(FileNotFoundError, ValueError):
                content = file.read_bytes()
                file.unlink()
                return json.loads(content)

    def _size(self, queue: str) -> int:
        return len(self._waiting(queue))

    def _purge(self, queue: str) -> int:
        names = self._waiting(queue)
        for name in names:
            (self._folder(queue) / name).unlink(missing_ok=True)
        return len(names)

    def basic_consume(self, queue: str, *args: Any, **kwargs: Any) -> Any:
        transport: Any = self.connection
        transport.listen_at(self._folder(queue))
        return super().basic_consume(queue, *args, **kwargs)


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "folder"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.polling_interval = None
        self._bells = selectors.PollSelector()
        self._must_poll = False

    def listen_at(self, folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with suppress(FileExistsError):
                os.mkfifo(folder / _BELL)
            # Open for writing too, so that it never reads as closed.
            bell = os.open(folder / _BELL, os.O_RDWR | os.O_NONBLOCK)
            self._bells.register(bell, selectors.EVENT_READ)
        except OSError:
            self._must_poll = True

    def drain_events(self, connection: Any, timeout: float | None = None, **_more: Any) -> None:
        deadline = time.monotonic() + (timeout or 2)
        while True:
            with suppress(TimeoutError):
                return super().drain_events(connection, timeout=0)
            if (left := deadline - time.monotonic()) <= 0:
                raise TimeoutError
            for bell, _events in self._bells.select(_POLL_SECONDS if self._must_poll else left):
                with suppress(BlockingIOError):  # another worker has read it
                    os.read(bell.fd, 65536)

    def close_connection(self, connection: Any) -> None:
        for bell in list(self._bells.get_map().values()):
            os.close(self._bells.unregister(bell.fd).fd)
        super().close_connection(connection)


def _ring(folder: Path) -> None:
    with suppress(OSError):  # no worker is listening, or the pipe is full of earlier rings
        bell = os.open(folder / _BELL, os.O_WRONLY | os.O_NONBLOCK)
        try:
            os.write(bell, b".")
        finally:
            os.close(bell)
