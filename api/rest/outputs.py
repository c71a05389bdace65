"""Writes the types of `api.types` as JSON, and describes that JSON, under GraphQL's names.

A body has every field that takes no argument and is not heavy. The others have routes of their own.
"""

from dataclasses import dataclass
from datetime import datetime
from enum import Enum
from functools import cache
from typing import Any

from graphql import GraphQLUnionType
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
from api.graphql.schema import executable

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

_CONTENTS = {"entrants", "myEntrant", "myNextGame", "roundCount", "currentRound", "standings"}
_HEAVY = {"Pairing": {"match"}, "TournamentSummary": {"playoffs", *_CONTENTS}}

#: These say which they are in `__typename`.
_UNION_MEMBERS = {
    member.name
    for kind in executable.type_map.values()
    if isinstance(kind, GraphQLUnionType)
    for member in kind.types
}


def render(value: Any) -> Any:
    if isinstance(value, Enum):
        return value.name
    if value is None or isinstance(value, str | int | float | dict):
        return value
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, list | tuple):
        return [render(item) for item in value]
    kind = get_object_definition(value, strict=True)
    budget.spend(len(_fields(kind)))
    body = {"__typename": kind.name} if kind.name in _UNION_MEMBERS else {}
    for name, field in _fields(kind).items():
        found = getattr(value, field.python_name)
        body[name] = render(found() if field.base_resolver else found)
    return body


def json_name(field: StrawberryField) -> str:
    return field.graphql_name or to_camel_case(field.python_name)


def describe_argument(operation: str, name: str) -> str:
    """What GraphQL says of an argument of the query, mutation or subscription with this name."""
    roots = (executable.query_type, executable.mutation_type, executable.subscription_type)
    twin = next(root.fields[operation] for root in roots if root and operation in root.fields)
    return str(twin.args[name].description)


def describe_enum(kind: StrawberryEnumDefinition) -> str:
    values = (f"- `{value.name}`: {value.description}" for value in kind.values)
    return "\n".join([f"{kind.description}\n", *values])


@cache
def _fields(kind: StrawberryObjectDefinition) -> dict[str, StrawberryField]:
    return {
        json_name(field): field
        for field in kind.fields
        if json_name(field) not in _HEAVY.get(kind.name, ())
        and (not field.base_resolver or len(field.base_resolver.signature.parameters) == 1)
    }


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
                members = [self._of(member) for member in kind.types]
                return {"oneOf": members, "discriminator": {"propertyName": "__typename"}}
            case StrawberryEnumDefinition():
                names = [value.name for value in kind.values]
                enum = {"type": "string", "enum": names, "description": describe_enum(kind)}
                return self._name(kind.name, enum)
        return _SCALARS.get(kind) or self._object(get_object_definition(kind, strict=True))

    def _object(self, kind: StrawberryObjectDefinition) -> JsonSchema:
        tag = {"__typename": {"type": "string", "const": kind.name}}
        properties = (tag if kind.name in _UNION_MEMBERS else {}) | {
            name: {**self._of(field.type), "description": field.description}
            for name, field in _fields(kind).items()
        }
        of = "".join(get_object_definition(t, strict=True).name for t in kind.type_var_map.values())
        described = {"type": "object", "description": kind.description, "properties": properties}
        return self._name(of + kind.name, {**described, "required": list(properties)})

    def _name(self, name: str, schema: JsonSchema) -> JsonSchema:
        self.named[name] = schema
        return {"$ref": f"#/components/schemas/{name}"}
