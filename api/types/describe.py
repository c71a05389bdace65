"""Short ways to declare parts of the schema, none of which can go without a description."""

import inspect
from collections.abc import Callable
from enum import Enum
from typing import Any, TypeVar, cast, dataclass_transform

import strawberry

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])


#: The fields of each type's REST body, by their JSON names.
REST_FIELDS: dict[type, list[str]] = {}


def docstring(thing: object) -> str:
    return " ".join((inspect.getdoc(thing) or "").split())


def field(description: str, **options: Any) -> Any:
    return strawberry.field(description=str(description), **options)


def argument(description: str) -> Any:
    return strawberry.argument(description=description)


def resolver(method: F) -> F:
    """A field that a method computes, described by its docstring."""
    return cast(F, strawberry.field(method, description=docstring(method)))


def deprecated(reason: str) -> Callable[[F], F]:
    """A resolver that keeps working, but that new clients should not use."""

    def declare(method: F) -> F:
        return cast(F, field(docstring(method), resolver=method, deprecation_reason=reason))

    return declare


@dataclass_transform(kw_only_default=True, field_specifiers=(field,))
def output(cls: type[T]) -> type[T]:
    """An object type, described by its docstring."""
    return strawberry.type(cls, description=docstring(cls))


def in_rest(*lines: str) -> Callable[[type[T]], type[T]]:
    """Name the fields of a type's REST body, in order. A union's member starts with `__typename`.

    A body has all of them every time, so a costly field should get a route of its own instead.
    """

    def declare(cls: type[T]) -> type[T]:
        REST_FIELDS[cls] = " ".join(lines).split()
        return cls

    return declare


@dataclass_transform(kw_only_default=True, field_specifiers=(field,))
def input(cls: type[T]) -> type[T]:
    """An input type, described by its docstring."""
    return strawberry.input(cls, description=docstring(cls))


def enum(cls: type[Enum], description: str, /, *, name: str | None = None, **values: str) -> None:
    """Make a Python enum part of the schema, with a description for each of its values."""
    strawberry.enum(cls, name=name, description=str(description))
    for value in cast(Any, cls).__strawberry_definition__.values:
        value.description = str(values[value.name])  # msgspec cannot encode a game's `Phrase`
