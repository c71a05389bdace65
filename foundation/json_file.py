"""A JSON document that may be too large for memory."""

import hashlib
import weakref
from collections.abc import Iterator, Mapping
from tempfile import SpooledTemporaryFile

import msgspec
from django.conf import settings

PART_BYTES = 256 * 1024


class JsonFile:
    """Written at once to a file with no name. A value that is an iterator becomes a list."""

    def __init__(self, document: Mapping[str, object]) -> None:
        self._file = SpooledTemporaryFile(PART_BYTES, dir=str(settings.DATA_DIR))  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        digest = hashlib.sha256()
        for part in _encode(document):
            self._file.write(part)
            digest.update(part)
        self.size, self.digest = self._file.tell(), digest.digest()

    def parts(self) -> Iterator[bytes]:
        self._file.seek(0)
        while part := self._file.read(PART_BYTES):
            yield part


def _encode(value: object) -> Iterator[bytes]:
    if isinstance(value, Iterator):
        yield b"["
        for number, item in enumerate(value):
            yield b"," * bool(number) + msgspec.json.encode(item)
        yield b"]"
    elif isinstance(value, Mapping):
        yield b"{"
        for number, (name, item) in enumerate(value.items()):
            yield b"," * bool(number) + msgspec.json.encode(name) + b":"
            yield from _encode(item)
        yield b"}"
    else:
        yield msgspec.json.encode(value)
