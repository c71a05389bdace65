"""What paging has in common in GraphQL and REST."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Annotated, TypeAlias, TypeVar

from django.utils.translation import gettext as _

from api import limits
from api.types.describe import argument
from foundation.refusals import invalid
from players.models import Player

Row = TypeVar("Row")
Node = TypeVar("Node")

#: Gives the node of each row of a page, for a viewer. A row that it leaves out is not shown, and
#: still counts in `pageInfo`, so the next page starts after it.
Show: TypeAlias = Callable[[Sequence[Row], Player | None], Mapping[Row, Node]]

FIRST = f"The page's size: {limits.DEFAULT_PAGE_SIZE} if left out, {limits.PAGE_SIZE} at most."
AFTER = "Start after this cursor."

First = Annotated[int | None, argument(FIRST)]
After = Annotated[str | None, argument(AFTER)]


@contextmanager
def reading_cursor(field: str) -> Iterator[None]:
    """Put it around the query too, as some values fail only when they are sent to the database."""
    try:
        yield
    except (ValueError, TypeError, OverflowError, RecursionError):
        raise invalid(field, _("This is not a cursor of this list.")) from None
