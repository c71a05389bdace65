"""Declares mutations, and is the one place where a refusal becomes a payload."""

from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, TypeVar, cast, get_type_hints

import strawberry

from api.types.describe import argument, docstring, field, output
from api.types.errors import UserError
from foundation.refusals import Refusal

F = TypeVar("F", bound=Callable[..., Any])

Key = Annotated[
    str | None,
    argument("Makes a retry safe: a repeat with the same key gives the first result again."),
]


@output
class Payload:
    """What every mutation's answer inherits. Its other fields must default to None."""

    error: UserError | None = field("Why it was refused. Null on success.", default=None)


def mutation(method: F) -> F:
    """A mutation that returns a `Payload`, described by its docstring."""
    payload = get_type_hints(method)["return"]

    @wraps(method)
    def answer(*args: Any, **kwargs: Any) -> Any:
        try:
            if info := kwargs.get("info"):
                info.context.begin_mutation()
            return method(*args, **kwargs)
        except Refusal as refusal:
            return payload(error=UserError.of(refusal))

    return cast(F, strawberry.mutation(answer, description=docstring(method)))


def subscription(method: F) -> F:
    """A subscription, described by its docstring. It runs on the event loop, not in a thread."""
    return cast(F, strawberry.subscription(method, description=docstring(method)))
