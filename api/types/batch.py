"""Loads what a whole list needs with one query, the first time that any item of it asks."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

Row = TypeVar("Row")
T = TypeVar("T")


class Batch(Generic[Row]):
    def __init__(self, rows: Sequence[Row]) -> None:
        self.rows = rows
        self._loaded: dict[object, Any] = {}

    def load(self, loader: Callable[..., T], **options: Any) -> T:
        """`loader(rows, **options)`, run once."""
        key = (loader, *options.items())
        if key not in self._loaded:
            self._loaded[key] = loader(self.rows, **options)
        loaded: T = self._loaded[key]
        return loaded
