"""Makes pydantic read the types of `api.types` as strictly as GraphQL does, and by its names."""

from contextlib import suppress
from dataclasses import MISSING
from datetime import datetime
from enum import StrEnum
from functools import cache
from typing import Annotated, Any, Self

from django.utils.translation import gettext as _
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictBool,
    StrictInt,
    create_model,
    model_validator,
)
from pydantic_core import PydanticCustomError
from strawberry import ID, UNSET
from strawberry.annotation import StrawberryAnnotation
from strawberry.types import get_object_definition
from strawberry.types.base import StrawberryList, StrawberryOptional
from strawberry.types.enum import StrawberryEnumDefinition
from strawberry.types.field import StrawberryField

from api.rest.outputs import describe_enum, json_name, render
from foundation.refusals import ErrorCode, Refusal


def _read_time(value: object) -> datetime:
    """Left to itself, pydantic would also take a number, or a time with no offset."""
    with suppress(ValueError):
        if isinstance(value, str) and (time := datetime.fromisoformat(value)).tzinfo:
            return time
    raise PydanticCustomError("time", "Not a time with an offset")


#: GraphQL's `Int`, which every integer column can hold.
_INT32 = Field(ge=-(2**31), le=2**31 - 1)
_IN_JSON: dict[object, Any] = {
    ID: str,
    str: str,
    bool: StrictBool,
    datetime: Annotated[datetime, BeforeValidator(_read_time)],
    int: Annotated[StrictInt, _INT32],
    float: Annotated[float, Field(strict=True, allow_inf_nan=False)],
}
_IN_TEXT: dict[object, Any] = {**_IN_JSON, bool: bool, int: Annotated[int, _INT32]}


class Fields(BaseModel):
    """A JSON object that has no field but those declared."""

    model_config = ConfigDict(extra="forbid")


class _OneOf(Fields):
    @model_validator(mode="after")
    def _has_one(self) -> Self:
        choices: Any = self.model_config["json_schema_extra"]
        names = [choice["required"][0] for choice in choices["oneOf"]]
        given = {type(self).model_fields[name].alias for name in self.model_fields_set}
        if len(given.intersection(names)) != 1:
            message = _("Give exactly one of: %(names)s.") % {"names": ", ".join(names)}
            raise Refusal(ErrorCode.INVALID_INPUT, message)
        return self


def in_json(annotation: object) -> Any:
    """The pydantic type of a value in a body."""
    return _type(StrawberryAnnotation(annotation).resolve(), _IN_JSON)


def in_text(annotation: object) -> Any:
    """The pydantic type of a value in an address or header, where there is no null."""
    return _type(_not_null(StrawberryAnnotation(annotation).resolve()), _IN_TEXT)


@cache
def model_of(cls: type) -> type[Fields]:
    """The model of an input type. `build` makes the input itself of it."""
    kind = get_object_definition(cls, strict=True)
    fields: dict[str, Any] = {
        field.python_name: (
            _type(_not_null(field.type) if kind.is_one_of else field.type, _IN_JSON),
            json_field(json_name(field), field.description, _default(field)),
        )
        for field in kind.fields
    }
    if not kind.is_one_of:
        return create_model(kind.name, __base__=Fields, __doc__=kind.description, **fields)
    choices = {"oneOf": [{"required": [json_name(field)]} for field in kind.fields]}
    return create_model(
        kind.name,
        __base__=_OneOf,
        __doc__=kind.description,
        __cls_kwargs__={"json_schema_extra": choices},
        **fields,
    )


def build(cls: type, given: Fields) -> Any:
    names = given.model_fields_set.intersection(model_of(cls).model_fields)
    return cls(**{name: getattr(given, name) for name in names})


def json_field(name: str, description: str | None, default: object) -> Any:
    """`default` is only documented: what is left out is not passed on. `...` means required."""
    shown = default if default is ... else render(default)
    return Field(shown, alias=name, title=name, description=description)


def _default(field: StrawberryField) -> object:
    if field.default_value is UNSET:
        return None
    return ... if field.default_value is MISSING else field.default_value


def _not_null(kind: Any) -> Any:
    return kind.of_type if isinstance(kind, StrawberryOptional) else kind


def _type(kind: Any, scalars: dict[object, Any]) -> Any:
    match kind:
        case StrawberryOptional():
            return _type(kind.of_type, scalars) | None
        case StrawberryList():
            item = _type(kind.of_type, scalars)
            return Annotated[list[item], Field(fail_fast=True)]  # type: ignore[valid-type]
        case StrawberryEnumDefinition():
            return _by_name(kind)
    if kind in scalars:
        return scalars[kind]
    return Annotated[model_of(kind), AfterValidator(lambda given: build(kind, given))]


@cache
def _by_name(kind: StrawberryEnumDefinition) -> Any:
    names = StrEnum(kind.name, {value.name: value.name for value in kind.values})  # type: ignore[misc]
    names.__doc__ = describe_enum(kind)
    return Annotated[names, AfterValidator(lambda name: kind.wrapped_cls[name])]
