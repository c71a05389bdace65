"""Turns what a game declares through `stolik.schema` into Strawberry's types."""

import dataclasses
import re
from collections.abc import Callable, Iterator, Mapping
from enum import Enum
from functools import cache, reduce
from operator import or_
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_args, get_type_hints

import strawberry
from strawberry.types.field import StrawberryField

from api.types.describe import REST_FIELDS, docstring, enum, field, input, output, resolver
from games.plugins import BadPlugin, is_built_in
from games.records.names import camel
from stolik import AnyGame, schema

T = TypeVar("T")
_PRIVATE: Any = strawberry.Private
#: A game, an attribute's name, its annotation (None for a resolver) and its field.
Addition = tuple[type[AnyGame], str, Any, Any]

_claimed: set[str] = set()


def claim(game: type[AnyGame], name: str) -> str:
    """Take a type's name. Strawberry would notice only some clashes, and blame no game."""
    if name in _claimed or (not is_built_in(game) and name in _committed_names()):
        raise clash(game, name)
    _claimed.add(name)
    return name


@cache
def _committed_names() -> set[str]:
    committed = (Path(__file__).parent.parent / "schema.graphql").read_text("utf-8")
    return set(re.findall(r"^(?:enum|input|interface|scalar|type|union) (\w+)", committed, re.M))


def clash(game: type[AnyGame], name: str) -> BadPlugin:
    return BadPlugin(f"{game.name} ({game.__module__})", f"the API already has the name {name}.")


def adopt(game: type[AnyGame], annotation: Any, *, is_input: bool = False) -> Any:
    """Make a type, and those that it holds, part of the schema."""
    for inner in get_args(annotation):
        adopt(game, inner, is_input=is_input)
    if isinstance(annotation, type) and not hasattr(annotation, "__strawberry_definition__"):
        if issubclass(annotation, Enum):
            about, members = schema.ENUMS.get(annotation) or (docstring(annotation), {})
            adopt_enum(game, annotation, annotation.__name__, about, members)
        elif dataclasses.is_dataclass(annotation):
            _adopt_shape(game, annotation, is_input=is_input)
    return annotation


def adopt_enum(
    game: type[AnyGame], cls: type[Enum], name: str, about: str, members: Mapping[str, str]
) -> None:
    claim(game, name)
    enum(cls, about, name=name, **{each.name: members.get(each.name, each.name) for each in cls})


def returned(function: Callable[..., Any]) -> Any:
    """A function's type of result. That of a class method may be `Self`."""
    owner = getattr(function, "__self__", None)
    return owner if isinstance(owner, type) else get_type_hints(function)["return"]


def as_member(game: type[AnyGame], cls: type) -> type:
    """Adopt a member of a union, whose REST body says which it is."""
    adopt(game, cls)
    if "__typename" not in REST_FIELDS[cls]:
        REST_FIELDS[cls].insert(0, "__typename")
    return cls


def union(name: str, about: str, *members: type) -> Any:
    either = reduce(or_, members)
    return Annotated[either, strawberry.union(name, description=about)]


def with_fields(fields: list[Addition]) -> Callable[[type[T]], type[T]]:
    """Add what the games bring to a class, before it becomes a type."""

    def extend(cls: type[T]) -> type[T]:
        for game, name, annotation, value in fields:
            if value.graphql_name in names_in(cls):
                raise clash(game, value.graphql_name)
            if annotation is not None:
                cls.__annotations__[name] = annotation
            setattr(cls, name, value)
        return cls

    return extend


def names_in(cls: type) -> set[str]:
    """The names that a class itself gives to fields."""
    return {
        value.graphql_name or camel(name)
        for name, value in vars(cls).items()
        if isinstance(value, StrawberryField)
    }


def as_resolver(body: Callable[[Any], Any], kind: Any, about: str, *, name: str) -> Any:
    def resolve(self: Any) -> Any:
        return body(self)

    resolve.__annotations__ = {"return": kind}
    return field(about, resolver=resolve, name=name)


def _adopt_shape(game: type[AnyGame], cls: type, *, is_input: bool) -> None:
    claim(game, cls.__name__)
    names = [*_adopt_attributes(game, cls, is_input=is_input)]
    for name, method in list(vars(cls).items()):
        if callable(method) and method in schema.COMPUTED:
            adopt(game, returned(method))
            setattr(cls, name, resolver(method))
            names.append(camel(name))
    if is_input:
        input(cls)
    else:
        REST_FIELDS[output(cls)] = names


def _adopt_attributes(game: type[AnyGame], cls: type, *, is_input: bool) -> Iterator[str]:
    types = get_type_hints(cls)
    for each in dataclasses.fields(cls):
        if "description" not in each.metadata:
            cls.__annotations__[each.name] = _PRIVATE[types[each.name]]
            continue
        cls.__annotations__[each.name] = adopt(game, types[each.name], is_input=is_input)
        name = each.metadata["name"] or camel(each.name)
        setattr(
            cls, each.name, field(each.metadata["description"], name=name, default=each.default)
        )
        yield name
