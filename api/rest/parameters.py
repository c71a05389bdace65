"""Reads a route's signature, and tells ninja where in a request each of its parameters is.

One that the path names is there, and `key` is the `Idempotency-Key` header. The others are the
query string of a GET or DELETE, and otherwise the fields of the JSON body, where the fields of a
parameter called `input` stand beside them. The fields of one called `filters` do the same in the
query string. Names are in camel case.
"""

import inspect
from collections.abc import Callable
from inspect import Parameter
from typing import Annotated, Any, get_args, get_origin

from ninja.params.models import Body, Header, Path, Query
from pydantic import create_model
from strawberry.types import get_object_definition
from strawberry.utils.str_converters import capitalize_first, to_camel_case

from api.rest import inputs
from api.types.describe import argument

KEY = "Makes a retry safe: a repeat with the same key gives the first result again."


class Parameters:
    def __init__(self, view: Callable[..., Any], method: str, path: str) -> None:
        self.operation = to_camel_case(view.__name__)
        _caller, *declared = inspect.signature(view).parameters.values()
        self.takes_key = any(each.name == "key" for each in declared)
        self._in_path = [each for each in declared if f"{{{_name(each)}}}" in path]
        others = [each for each in declared if each not in self._in_path and each.name != "key"]
        has_body = method not in ("GET", "DELETE")
        self._filters = next((each.annotation for each in others if each.name == "filters"), None)
        self._in_filters = _fields_of(self._filters) if self._filters else []
        plain = [each for each in others if each.name != "filters"]
        self._in_query = [] if has_body else plain + self._in_filters
        self._input = next((each.annotation for each in others if each.name == "input"), None)
        self._in_body = [each for each in others if has_body and each.name != "input"]
        self.query_names = {_name(each) for each in self._in_query}
        self.body = self._model() if has_body and others else None

    def signature(self) -> inspect.Signature:
        """The signature that ninja is to see."""
        sources: list[tuple[str, Any, Any]] = [
            (each.name, inputs.in_text(_plain(each)), self._source(source, each))
            for source, declared in ((Path, self._in_path), (Query, self._in_query))
            for each in declared
        ]
        if self.takes_key:
            sources.append(("key", str, Header(None, alias="Idempotency-Key", description=KEY)))
        if self.body:  # no body at all reads as an empty object
            sources.append(("body", self.body, Body({}, validate_default=True)))
        return inspect.Signature(
            [
                Parameter(name, Parameter.KEYWORD_ONLY, annotation=kind, default=source)
                for name, kind, source in sources
            ]
        )

    def arguments(self, body: inputs.Fields | None = None, **given: Any) -> dict[str, Any]:
        """What ninja has read, as the route's arguments."""
        if self._filters:
            conditions = {each.name: given.pop(each.name) for each in self._in_filters}
            given["filters"] = self._filters(**conditions)
        if body is None:
            return given
        sent = body.model_fields_set.intersection(each.name for each in self._in_body)
        whole = {"input": inputs.build(self._input, body)} if self._input else {}
        return given | whole | {name: getattr(body, name) for name in sent}

    def _model(self) -> type[inputs.Fields]:
        base = inputs.model_of(self._input) if self._input else inputs.Fields
        fields: dict[str, Any] = {
            each.name: (
                inputs.in_json(_plain(each)),
                inputs.json_field(_name(each), describe(each.annotation), _default(each)),
            )
            for each in self._in_body
        }
        name = f"{capitalize_first(self.operation)}Body"
        return create_model(name, __base__=base, **fields) if fields else base

    def _source(self, source: Any, parameter: Parameter) -> Any:
        name, description = _name(parameter), describe(parameter.annotation)
        return source(_default(parameter), alias=name, title=name, description=description)


def describe(annotation: object) -> str:
    """The text of `Annotated[..., argument(text)]`, which every parameter needs."""
    if get_origin(annotation) is not Annotated:
        raise TypeError(f"A parameter of type {annotation} has no description.")
    return str(get_args(annotation)[1].description)


def _fields_of(cls: type) -> list[Parameter]:
    return [
        Parameter(
            field.python_name,
            Parameter.KEYWORD_ONLY,
            annotation=Annotated[field.type, argument(str(field.description))],
            default=None,
        )
        for field in get_object_definition(cls, strict=True).fields
    ]


def _name(parameter: Parameter) -> str:
    return to_camel_case(parameter.name)


def _plain(parameter: Parameter) -> object:
    return get_args(parameter.annotation)[0]


def _default(parameter: Parameter) -> object:
    return ... if parameter.default is Parameter.empty else parameter.default
