"""Writes the types of `api.types` as JSON, and describes that JSON, under GraphQL's names.

A body has the fields that its type names in `in_rest`, and no others.
"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from enum import Enum
from functools import cache
from typing import Any

from strawberry import ID
from strawberry.annotation import StrawberryAnnotation
from strawberry.scalars import JSON
from strawberry.types import get_object_definition
from strawberry.types.base import StrawberryList, StrawberryObjectDefinition, StrawberryOptional
from strawberry.types.enum import StrawberryEnumDefinition
from strawberry.types.field import StrawberryField
from strawberry.types.union import StrawberryUnion
from strawberry.utils.str_converters import to_camel_case

from api import budget
from api.types.describe import REST_FIELDS
from foundation.times import write_time

JsonSchema = dict[str, Any]

_SCALARS: dict[object, JsonSchema] = {
    ID: {"type": "string"},
    str: {"type": "string"},
    int: {"type": "integer"},
    float: {"type": "number"},
    bool: {"type": "boolean"},
    JSON: {"type": "object"},
    datetime: {"type": "string", "format": "date-time"},
}

_TAG = "__typename"


def render(value: Any, *, only: Collection[str] | None = None) -> Any:
    """`only` names the fields that are wanted of the outermost object."""
    if isinstance(value, Enum):
        return value.name
    if value is None or isinstance(value, str | int | float | dict):
        return value
    if isinstance(value, datetime):
        return write_time(value)
    if isinstance(value, list | tuple):
        return [render(item) for item in value]
    kind = get_object_definition(value, strict=True)
    budget.spend(len(_fields(kind)))
    body = {_TAG: kind.name} if _is_tagged(kind) else {}
    for name, field in _fields(kind).items():
        if only is None or name in only:
            found = getattr(value, field.python_name)
            body[name] = render(found() if field.base_resolver else found)
    return body


def json_name(field: StrawberryField) -> str:
    return field.graphql_name or to_camel_case(field.python_name)


def describe_enum(kind: StrawberryEnumDefinition) -> str:
    values = (f"- `{value.name}`: {value.description}" for value in kind.values)
    return "\n".join([f"{kind.description}\n", *values])


def _listed(kind: StrawberryObjectDefinition) -> list[str]:
    declared = (kind.concrete_of or kind).origin
    if declared not in REST_FIELDS:
        raise TypeError(f"{kind.name} has no REST body. Name its fields with @in_rest.")
    return REST_FIELDS[declared]


@cache
def _is_tagged(kind: StrawberryObjectDefinition) -> bool:
    return _TAG in _listed(kind)


@cache
def _fields(kind: StrawberryObjectDefinition) -> dict[str, StrawberryField]:
    by_name = {json_name(field): field for field in kind.fields}
    return {name: by_name[name] for name in _listed(kind) if name != _TAG}


@dataclass(frozen=True)
class Schemas:
    """Says in JSON Schema what `render` writes. Types with a name gather in `named`."""

    named: dict[str, JsonSchema]

    def of(self, annotation: object) -> JsonSchema:
        return self._of(StrawberryAnnotation(annotation).resolve())

    def _of(self, kind: Any) -> JsonSchema:
        match kind:
            case StrawberryOptional():
                return {"anyOf": [self._of(kind.of_type), {"type": "null"}]}
            case StrawberryList():
                return {"type": "array", "items": self._of(kind.of_type)}
            case StrawberryUnion():
                if not all(_is_tagged(get_object_definition(t, strict=True)) for t in kind.types):
                    raise TypeError(f"Each member of {kind.graphql_name} must list {_TAG}.")
                members = [self._of(member) for member in kind.types]
                return {"oneOf": members, "discriminator": {"propertyName": _TAG}}
            case StrawberryEnumDefinition():
                names = [value.name for value in kind.values]
                enum = {"type": "string", "enum": names, "description": describe_enum(kind)}
                return self._name(kind.name, enum)
        return _SCALARS.get(kind) or self._object(get_object_definition(kind, strict=True))

    def _object(self, kind: StrawberryObjectDefinition) -> JsonSchema:
        tag = {_TAG: {"type": "string", "const": kind.name}}
        properties = (tag if _is_tagged(kind) else {}) | {
            name: {**self._of(field.type), "description": field.description}
            for name, field in _fields(kind).items()
        }
        of = "".join(get_object_definition(t, strict=True).name for t in kind.type_var_map.values())
        described = {"type": "object", "description": kind.description, "properties": properties}
        return self._name(of + kind.name, {**described, "required": list(properties)})

    def _name(self, name: str, schema: JsonSchema) -> JsonSchema:
        self.named[name] = schema
        return {"$ref": f"#/components/schemas/{name}"}
