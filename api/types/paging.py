"""What a page of a list is asked for with, and how a bad cursor is refused."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from django.utils.translation import gettext as _

from api import limits
from api.types.describe import argument
from foundation.refusals import invalid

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
