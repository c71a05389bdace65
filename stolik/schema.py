"""Declares API types of a game's own, in its `api` module. GraphQL and REST are built from them.

A class is described by its docstring. Its attributes are strings, numbers, booleans, enums, other
such classes, and lists of those.
"""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

#: Each declared enum's description, and those of its members.
ENUMS: dict[type[Enum], tuple[str, dict[str, str]]] = {}
#: The methods that are fields.
COMPUTED: set[Callable[..., Any]] = set()


def field(description: str, *, default: Any = dataclasses.MISSING, name: str | None = None) -> Any:
    """An attribute that is part of the API. One without it is the class's own affair."""
    return dataclasses.field(default=default, metadata={"description": description, "name": name})


def computed(method: F) -> F:
    """A field that is worked out only if it is asked for, described by its docstring."""
    COMPUTED.add(method)
    return method


@dataclass_transform(kw_only_default=True, field_specifiers=(field,))
def shape(cls: type[T]) -> type[T]:
    """A type that clients read or send. It becomes a dataclass."""
    return dataclass(kw_only=True)(cls)


def enum(cls: type[Enum], description: str, /, **members: str) -> None:
    ENUMS[cls] = (description, members)


@dataclass(frozen=True, kw_only=True)
class Setting:
    """What a field of `GameInfo` may depend on."""

    translate: Callable[[str], str]
    #: The standard deck, then those that organisers have entered.
    decks: Callable[[], Sequence[Any]]


@dataclass(frozen=True, kw_only=True)
class ApiTypes:
    """What the `api` module holds under the name `TYPES`. Each part is optional.

    A function's annotations give its types. One that becomes a field, by the name that it
    is listed under, is described by its docstring.
    """

    #: From the game's view to a member of `MatchView`.
    view: Callable[[Any], Any] | None = None
    #: From an entry of its review to a member of `MoveReview`.
    review: Callable[[dict[str, Any]], Any] | None = None
    #: From its `Deck` to what its house rules show of it.
    deck: Callable[[Any], Any] | None = None
    #: Fields of `MoveInput`: from what the client sent to notation.
    move_inputs: Mapping[str, Callable[[Any], str]] = dataclasses.field(default_factory=dict)
    #: Fields of `Move`: from the viewer's view and the `Played` move to a value or None.
    move_fields: Mapping[str, Callable[[Any, Any], Any]] = dataclasses.field(default_factory=dict)
    #: Fields of `GameInfo`: from a `Setting` to a list.
    info_fields: Mapping[str, Callable[[Setting], list[Any]]] = dataclasses.field(
        default_factory=dict
    )
    board_size: int = 0
