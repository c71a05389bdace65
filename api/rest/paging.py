"""Pages of a list, with the cursors of GraphQL's connections."""

from typing import Annotated, Any, Generic, TypeVar, cast

from django.db.models import Model, QuerySet
from strawberry.relay import PageInfo, to_base64
from strawberry_django import process_filters
from strawberry_django.relay import (
    DjangoCursorEdge,
    OrderedCollectionCursor,
    apply_cursor_pagination,
)

from api import limits
from api.types.describe import argument, field, in_rest, output
from api.types.filters import TimeOrder
from api.types.paging import After as After
from api.types.paging import First as First
from api.types.paging import Show, reading_cursor
from players.models import Player

M = TypeVar("M", bound=Model)
T = TypeVar("T")

Ordering = Annotated[
    TimeOrder | None, argument("By the time of creation. Newest first if left out.")
]

in_rest("hasNextPage hasPreviousPage startCursor endCursor")(PageInfo)


@in_rest("nodes pageInfo")
@output
class Page(Generic[T]):
    """Part of a list. While `pageInfo.hasNextPage`, pass `pageInfo.endCursor` as `after`."""

    nodes: list[T] = field("The items.")
    page_info: PageInfo = field("Whether there is more, and where.")


def narrowed(rows: QuerySet[M], filters: Any, ordering: TimeOrder | None) -> QuerySet[M]:
    rows, conditions = process_filters(filters, rows, None)
    rows = rows.filter(conditions)
    return rows.order_by(*ordering.by_creation()) if ordering else rows


def page(
    rows: QuerySet[M], show: Show[M, T], viewer: Player | None, first: int | None, after: str | None
) -> Page[T]:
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
    nodes = show(found, viewer)

    def cursor(row: M) -> str:
        place = OrderedCollectionCursor.from_model(row, order)
        return to_base64(DjangoCursorEdge.CURSOR_PREFIX, place)

    return Page(
        nodes=[nodes[row] for row in found if row in nodes],
        page_info=PageInfo(
            has_next_page=more,
            has_previous_page=after is not None,
            start_cursor=cursor(found[0]) if found else None,
            end_cursor=cursor(found[-1]) if found else None,
        ),
    )
