"""Pages of a list, with the cursors of GraphQL's connections."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar, cast

from django.db.models import Model, QuerySet
from strawberry.relay import PageInfo

from api.graphql import paging
from api.graphql.paging import After as After
from api.graphql.paging import First as First
from api.types.describe import field, output

M = TypeVar("M", bound=Model)
T = TypeVar("T")


@output
class Page(Generic[T]):
    """Part of a list. While `pageInfo.hasNextPage`, pass `pageInfo.endCursor` as `after`."""

    nodes: list[T] = field("The items.")
    page_info: PageInfo = field("Whether there is more, and where.")


def page(
    rows: QuerySet[M], show: Callable[[list[M]], Sequence[T]], first: int | None, after: str | None
) -> Page[T]:
    def without_edges(*, edges: object, **parts: Any) -> Any:
        return Page(**parts)

    found: Page[T] = paging.page(
        without_edges, cast(Any, dict), rows, show, info=cast(Any, None), first=first, after=after
    )
    return found
