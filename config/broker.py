"""The embedded broker: a folder for each queue, and a file for each message.

Kombu's own `filesystem://` lets a reader take a file that is still being written.
"""

import json
import os
import time
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import Any
from uuid import uuid4

from kombu.transport import virtual


class Channel(virtual.Channel):
    def _folder(self, queue: str) -> Path:
        client: Any = self.connection.client
        return Path(client.transport_options["folder"], queue)

    def _waiting(self, queue: str) -> list[str]:
        try:
            return sorted(name for name in os.listdir(self._folder(queue)) if name[0] != ".")
        except FileNotFoundError:
            return []

    def _put(self, queue: str, message: dict[str, Any], **_kwargs: Any) -> None:
        folder, name = self._folder(queue), f"{time.time_ns()}-{uuid4().hex}"
        folder.mkdir(parents=True, exist_ok=True)
        draft = folder / f".{name}"
        draft.write_text(json.dumps(message))
        draft.rename(folder / name)

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for name in self._waiting(queue):
            file = self._folder(queue) / name
            # Another worker may win the file, and a power cut may have left it empty.
            with suppress(FileNotFoundError, ValueError):
                content = file.read_bytes()
                file.unlink()
                return json.loads(content)
        raise Empty

    def _size(self, queue: str) -> int:
        return len(self._waiting(queue))

    def _purge(self, queue: str) -> int:
        names = self._waiting(queue)
        for name in names:
            (self._folder(queue) / name).unlink(missing_ok=True)
        return len(names)


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "folder"
