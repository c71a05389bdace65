"""Keeps presence for the workers of a server with no Redis: a folder with a file for each place.

The one web process locks the folder for as long as it lives, so it has no lease to renew, and
writes only when somebody comes or goes.
"""

import fcntl
import os
import shutil
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path


class FileStore:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock: int | None = None

    def read(self, places: Collection[str]) -> list[bytes]:
        is_live = self._is_locked()
        return [self._entry(place) if is_live else b"" for place in places]

    def write(self, changes: Mapping[str, bytes], *, is_whole: bool) -> None:
        if is_whole:
            self.close()
            shutil.rmtree(self._folder, ignore_errors=True)
            self._folder.mkdir()
            self._lock = os.open(self._folder, os.O_RDONLY)
            fcntl.flock(self._lock, fcntl.LOCK_EX)
        for place, entry in changes.items():
            if entry:  # a reader sees the old file or the new, and never half of one
                (draft := self._folder / "draft").write_bytes(entry)
                draft.replace(self._folder / place)
            else:
                (self._folder / place).unlink(missing_ok=True)

    def renew(self) -> bool:
        return self._folder.is_dir()

    def close(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def _entry(self, place: str) -> bytes:
        with suppress(FileNotFoundError):
            return (self._folder / place).read_bytes()
        return b""

    def _is_locked(self) -> bool:
        opened = os.open(self._folder, os.O_RDONLY)
        try:
            fcntl.flock(opened, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
        finally:
            os.close(opened)
        return False
