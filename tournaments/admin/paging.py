"""Cuts one of the overview's long lists into pages, and leaves the others where they are."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from django.core.paginator import Paginator
from django.http import HttpRequest

T = TypeVar("T")

#: A list of up to 64 stays whole.
_PAGE_SIZE, _ORPHANS = 50, 14


class Part(Generic[T]):
    """`name` is the id of the list's card. It is for `parts/pager.html`."""

    def __init__(self, request: HttpRequest, name: str, rows: Sequence[T]) -> None:
        self._request, self._name = request, name
        self.page = Paginator(rows, _PAGE_SIZE, _ORPHANS).get_page(request.GET.get(f"{name}_page"))
        self.rows: list[T] = list(self.page)
        self.previous = self._link(-1) if self.page.has_previous() else None
        self.next = self._link(1) if self.page.has_next() else None

    def _link(self, step: int) -> str:
        query = self._request.GET.copy()
        query[f"{self._name}_page"] = str(self.page.number + step)
        return f"?{query.urlencode()}#{self._name}"
