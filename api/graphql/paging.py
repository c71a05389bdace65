"""Relay connections over ordered querysets, paged by key so that a late page costs no more."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, TypeVar

from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _
from strawberry.relay import PageInfo, to_base64
from strawberry_django.relay.cursor_connection import (
    DjangoCursorEdge,
    OrderedCollectionCursor,
    apply_cursor_pagination,
)

from api import limits
from api.graphql.context import Info
from api.types.describe import argument, field, output
from foundation.refusals import invalid

M = TypeVar("M", bound=Model)
C = TypeVar("C", bound="Connection")

First = Annotated[
    int | None,
    argument(
        f"The page's size: {limits.DEFAULT_PAGE_SIZE} if left out, {limits.PAGE_SIZE} at most."
    ),
]
After = Annotated[str | None, argument("Start after this cursor.")]
Last = Annotated[int | None, argument("The page's size, when paging backwards.")]
Before = Annotated[str | None, argument("End before this cursor.")]


@output
class Edge:
    """What every edge inherits. It adds `node`."""

    cursor: str = field("Marks this place in the list.")


@output
class Connection:
    """What every connection inherits. It adds `edges` and `nodes`."""

    page_info: PageInfo = field("Whether there is more, and where.")


def page(
    connection: Callable[..., C],
    edge: Callable[..., Edge],
    rows: QuerySet[M],
    show: Callable[[list[M]], Sequence[Any]],
    *,
    info: Info,
    first: int | None,
    after: str | None,
    last: int | None = None,
    before: str | None = None,
) -> C:
    """One page of `rows`, which `show` turns into nodes all at once."""
    backwards = last is not None
    if backwards and first is not None:
        raise invalid("last", _("Give either first or last."))
    size = limits.page_size(last if backwards else first, field="last" if backwards else "first")
    try:
        paged, order = apply_cursor_pagination(
            rows,
            info=info,
            after=after,
            before=before,
            first=None if backwards else size,
            last=size if backwards else None,
            max_results=limits.PAGE_SIZE,
        )
        found = list(paged)
    except (ValueError, TypeError, OverflowError, RecursionError):
        raise invalid(
            "after" if after else "before", _("This is not a cursor of this list.")
        ) from None
    more, found = len(found) > size, found[:size][:: -1 if backwards else 1]
    cursors = [_cursor(row, order) for row in found]
    nodes = show(found)
    edges = [edge(cursor=cursor, node=node) for cursor, node in zip(cursors, nodes, strict=True)]
    return connection(
        page_info=PageInfo(
            has_next_page=before is not None if backwards else more,
            has_previous_page=more if backwards else after is not None,
            start_cursor=cursors[0] if cursors else None,
            end_cursor=cursors[-1] if cursors else None,
        ),
        edges=edges,
        nodes=nodes,
    )


def _cursor(row: Model, order: Any) -> str:
    return to_base64(DjangoCursorEdge.CURSOR_PREFIX, OrderedCollectionCursor.from_model(row, order))
