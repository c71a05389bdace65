"""Bounds the size of one answer, where it depends on the data and not on the query alone."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.utils.translation import gettext as _

from api.lanes import pause_for_moves
from api.limits import exceeded

ANSWER_VALUES = 200_000
#: A name counts as one more value for each time that it is this long.
VALUE_BYTES = 64

_left: ContextVar[int | None] = ContextVar("values_left", default=None)


@contextmanager
def one_answer() -> Iterator[None]:
    token = _left.set(ANSWER_VALUES)
    try:
        yield
    finally:
        _left.reset(token)


def spend(values: int) -> None:
    """Count values before they are loaded or rendered. Once over, every later call refuses too."""
    pause_for_moves()
    left = _left.get()
    if left is None:
        return
    _left.set(left - values)
    if left < values:
        raise exceeded("ANSWER_SIZE", ANSWER_VALUES, _("values for the cost of one answer"))
