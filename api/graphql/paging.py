"""Lists of rows as strawberry-graphql-django's cursor connections, within the API's limits."""

from collections.abc import Callable
from typing import Any, Generic, Self, TypeVar, cast

import strawberry
import strawberry_django
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from strawberry import Private
from strawberry.extensions import FieldExtension
from strawberry.relay import PageInfo
from strawberry.types import get_object_definition
from strawberry.types.field import StrawberryField
from strawberry_django.fields.field import StrawberryDjangoField
from strawberry_django.relay import DjangoCursorConnection, DjangoCursorEdge

from api import limits
from api.types.describe import docstring, field, output, resolver
from api.types.paging import AFTER, FIRST, Show, reading_cursor
from foundation.refusals import invalid

#: The library finds a connection's node type by this name.
NodeType = TypeVar("NodeType")
F = TypeVar("F", bound=Callable[..., Any])

#: For the arguments that the library adds.
_DESCRIPTIONS = {
    "first": FIRST,
    "after": AFTER,
    "last": "The page's size, when paging backwards.",
    "before": "End before this cursor.",
    "filters": "Only the items that meet these conditions.",
    "ordering": "Newest first if left out.",
}


@output
class Edge(DjangoCursorEdge[Any], Generic[NodeType]):
    """An item in a list."""

    cursor: str = field("Marks this place in the list.")
    node: NodeType = field("The item.")


@output
class Connection(DjangoCursorConnection[NodeType]):  # type: ignore[type-var]
    """A page of a list."""

    page_info: PageInfo = field("Whether there is more, and where.")
    edges: list[Edge[NodeType]] = field("The items, with their cursors.")  # type: ignore[assignment]
    total_count: Private[None] = None

    @resolver
    def nodes(self) -> list[NodeType]:
        """The items alone."""
        return [edge.node for edge in self.edges]

    @classmethod
    def resolve_connection(
        cls,
        nodes: Any,
        *,
        info: strawberry.Info,
        before: str | None = None,
        after: str | None = None,
        first: int | None = None,
        last: int | None = None,
        **options: Any,
    ) -> Self:
        if last is None:
            first = limits.page_size(first, field="first")
        elif first is None:
            last = limits.page_size(last, field="last")
        else:
            raise invalid("last", _("Give either first or last."))
        with reading_cursor("after" if after else "before"):
            found = super().resolve_connection(
                nodes, info=info, before=before, after=after, first=first, last=last, **options
            )
        page = cast(Self, found)
        # The library looks only the way it pages. A cursor shows that there is more behind it.
        if last is None:
            page.page_info.has_previous_page = after is not None
        else:
            page.page_info.has_next_page = before is not None
        return page


# Counting slows as a table grows. `Private` alone does not take an inherited field off the schema.
_definition = get_object_definition(Connection, strict=True)
_definition.fields = [each for each in _definition.fields if each.python_name != "total_count"]


class _ListField(StrawberryDjangoField):
    def get_queryset(self, queryset: QuerySet[Any], info: Any, **arguments: Any) -> Any:
        if queryset.model is self.django_model:
            # The optimizer puts back the relations that the query selects.
            queryset = queryset.select_related(None).prefetch_related(None)
        # Each ordering ends in the id, which leaves a second one no ties to break.
        arguments["ordering"] = arguments.get("ordering", [])[:1]
        return super().get_queryset(queryset, info, **arguments)  # type: ignore[no-untyped-call]


class _ShowRows(FieldExtension):
    """Turns a page's rows into nodes all at once, where `resolve_node` would take one at a time."""

    def __init__(self, show: Show[Any, Any]) -> None:
        self.show = show

    def apply(self, field: StrawberryField) -> None:
        for argument in field.arguments:
            argument.description = _DESCRIPTIONS.get(argument.python_name, argument.description)

    def resolve(
        self, next_: Callable[..., Any], source: Any, info: strawberry.Info, **arguments: Any
    ) -> Any:
        page = next_(source, info, **arguments)
        nodes = self.show([edge.node for edge in page.edges], info.context.viewer)
        page.edges = [edge for edge in page.edges if edge.node in nodes]
        for edge in page.edges:
            edge.node = nodes[edge.node]
        return page


def connection(kind: Any, show: Show[Any, Any], **options: Any) -> Callable[[F], F]:
    """A paged list of the ordered rows that a method returns, described by its docstring."""

    def declare(method: F) -> F:
        declared = strawberry_django.connection(
            kind,
            resolver=method,
            description=docstring(method),
            field_cls=_ListField,
            max_results=limits.PAGE_SIZE,
            **options,
        )
        declared.extensions.append(_ShowRows(show))  # last, so that it surrounds the library's
        return cast(F, declared)

    return declare
