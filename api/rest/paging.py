"""Pages of a list, with the cursors of GraphQL's connections."""

from typing import Any, Generic, TypeVar, cast

from django.db.models import Model, QuerySet
from strawberry.relay import PageInfo, to_base64
from strawberry_django.relay import (
    DjangoCursorEdge,
    OrderedCollectionCursor,
    apply_cursor_pagination,
)

from api import limits
from api.types.describe import field, in_rest, output
from api.types.paging import After as After
from api.types.paging import First as First
from api.types.paging import reading_cursor

M = TypeVar("M", bound=Model)
T = TypeVar("T")

in_rest("hasNextPage hasPreviousPage startCursor endCursor")(PageInfo)


@in_rest("nodes pageInfo")
@output
class Page(Generic[T]):
    """Part of a list. While `pageInfo.hasNextPage`, pass `pageInfo.endCursor` as `after`."""

    nodes: list[T] = field("The items.")
    page_info: PageInfo = field("Whether there is more, and where.")


def page(rows: QuerySet[M], show: Any, first: int | None, after: str | None) -> Page[T]:
    size = limits.page_size(first, field="first")
    with reading_cursor("after"):
        paged, order = apply_cursor_pagination(
            rows,
            info=cast(Any, None),  # it is read only for a missing `max_results`
            first=size,
            after=after,
            last=None,
            before=None,
            max_results=limits.PAGE_SIZE,
        )
        found = list(paged)
    more, found = len(found) > size, found[:size]

    def cursor(row: M) -> str:
        place = OrderedCollectionCursor.from_model(row, order)
        return to_base64(DjangoCursorEdge.CURSOR_PREFIX, place)

    return Page(
        nodes=show(found),
        page_info=PageInfo(
            has_next_page=more,
            has_previous_page=after is not None,
            start_cursor=cursor(found[0]) if found else None,
            end_cursor=cursor(found[-1]) if found else None,
        ),
    )
