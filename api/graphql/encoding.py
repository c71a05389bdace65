"""Writes answers as JSON. An export stays in its file until it is sent."""

from collections.abc import Iterator
from itertools import zip_longest
from secrets import token_hex

import msgspec

from foundation.json_file import JsonFile

_PLACEHOLDER = token_hex(16)


class Encoded:
    def __init__(self, answer: object) -> None:
        self.files: list[JsonFile] = []
        self._text = msgspec.json.encode(answer, enc_hook=self._stand_in)

    def _stand_in(self, value: object) -> str:
        if not isinstance(value, JsonFile):
            raise NotImplementedError
        self.files.append(value)
        return _PLACEHOLDER

    @property
    def size(self) -> int:
        return len(self._text) + sum(file.size - len(_PLACEHOLDER) - 2 for file in self.files)

    def parts(self) -> Iterator[bytes]:
        for text, file in zip_longest(self._text.split(f'"{_PLACEHOLDER}"'.encode()), self.files):
            yield text
            yield from file.parts() if file else ()

    def whole(self) -> bytes:
        return b"".join(self.parts()) if self.files else self._text
