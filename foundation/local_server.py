"""Says whether a web server is running on this data folder, and at which address."""

import fcntl
import os
import time
from pathlib import Path

from django.conf import settings

#: The children of a server that was killed hold its lock for a moment longer.
_PATIENCE_SECONDS = 2


def default_port() -> str:
    """Hosting platforms choose the port, and give it as `PORT`."""
    return os.environ.get("PORT", "").strip() or "8000"


def claim(url: str, *, alone: bool) -> bool:
    """Holds for as long as this process or a child of it lives. False if another is in the way."""
    file = os.open(_path(), os.O_RDWR | os.O_CREAT, 0o600)
    until = time.monotonic() + _PATIENCE_SECONDS
    while not _lock(file, fcntl.LOCK_EX if alone else fcntl.LOCK_SH):
        if time.monotonic() > until:
            os.close(file)
            return False
        time.sleep(0.05)
    os.write(file, url.ljust(300).encode())  # in place, which a full disk allows
    return True


def running_at() -> str | None:
    try:
        with _path().open() as file:
            return None if _lock(file.fileno(), fcntl.LOCK_EX) else file.read().strip()
    except FileNotFoundError:
        return None


def _path() -> Path:
    return Path(settings.DATA_DIR, "server.lock")


def _lock(file: int, how: int) -> bool:
    try:
        fcntl.flock(file, how | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
