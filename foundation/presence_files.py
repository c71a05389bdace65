"""Keeps presence for the workers of a server with no Redis: a folder with a file for each place.

The web process locks its folder for as long as it lives, so it has no lease to renew, and writes
only when somebody comes or goes.
"""

import fcntl
import os
import shutil
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from foundation import pubsub


class FileStore:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._lock: int | None = None

    def read(self, places: Collection[str]) -> list[bytes]:
        live = [folder for folder in self._others() if _is_locked(folder)]
        return [b"".join(_entry(folder / place) for folder in live) for place in places]

    def write(self, changes: Mapping[str, bytes], *, is_whole: bool) -> None:
        own = self._own()
        if is_whole:
            self.close()
            shutil.rmtree(own, ignore_errors=True)
            own.mkdir(parents=True)
            self._lock = os.open(own, os.O_RDONLY)
            fcntl.flock(self._lock, fcntl.LOCK_EX)
        for place, entry in changes.items():
            if entry:  # a reader sees the old file or the new, and never half of one
                (draft := own / ".draft").write_bytes(entry)
                draft.replace(own / place)
            else:
                (own / place).unlink(missing_ok=True)

    def renew(self) -> bool:
        return self._own().is_dir()

    def take_abandoned(self) -> list[dict[str, bytes]]:
        taken = []
        for folder in self._others():
            if not _is_locked(folder):
                taken.append({file.name: _entry(file) for file in folder.glob("?" * 32)})
                shutil.rmtree(folder, ignore_errors=True)
        return taken

    def close(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def _own(self) -> Path:
        return self._root / pubsub.process_id()

    def _others(self) -> list[Path]:
        with suppress(FileNotFoundError):
            return [folder for folder in self._root.iterdir() if folder != self._own()]
        return []


def _entry(file: Path) -> bytes:
    with suppress(FileNotFoundError):
        return file.read_bytes()
    return b""


def _is_locked(folder: Path) -> bool:
    try:
        opened = os.open(folder, os.O_RDONLY)
    except FileNotFoundError:
        return False
    try:
        fcntl.flock(opened, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    finally:
        os.close(opened)
    return False
