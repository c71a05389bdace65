"""The default server's heartbeat between two writes of its row: three timestamps in a mapped file.

A commit twice a second would write gigabytes a day to an idle disk. The file outlives any crash
of a process. A power cut loses its last half minute, so clocks get that much more back.
"""

import mmap
import os
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path

from django.conf import settings

_EPOCH = datetime.fromtimestamp(0, UTC)
_MICROSECOND = timedelta(microseconds=1)
_SIZE = 24


class _Moment:
    """One of the times. With no file it reads as long ago."""

    def __init__(self, place: int) -> None:
        self._place = place

    def get(self) -> datetime:
        if settings.HEARTBEAT_FILE is None:
            return _EPOCH
        return _EPOCH + _numbers(settings.HEARTBEAT_FILE)[self._place] * _MICROSECOND

    def set(self, moment: datetime) -> None:
        if settings.HEARTBEAT_FILE:
            _numbers(settings.HEARTBEAT_FILE)[self._place] = (moment - _EPOCH) // _MICROSECOND


#: As the heartbeat's columns of the same names.
web_at, served_at = _Moment(0), _Moment(1)
#: The row's `served_at` from which the file's goes on. After a restore the two differ.
continues = _Moment(2)


@cache
def _numbers(path: Path) -> memoryview:
    with open(path, "a+b", buffering=0) as file:
        if os.fstat(file.fileno()).st_size < _SIZE:
            file.write(bytes(_SIZE))
        return memoryview(mmap.mmap(file.fileno(), _SIZE)).cast("q")
