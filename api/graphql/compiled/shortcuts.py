"""Compiles the plain parts of a query to functions, which run several times faster than a walk.

A field is plain if neither it nor anything below it takes an argument or asks about the request.
A shortcut handles success only. If it raises, graphql-core runs that field again and reports the
error as the specification asks.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import Any, cast

from graphql import (
    GraphQLField,
    GraphQLList,
    GraphQLNonNull,
    GraphQLObjectType,
    GraphQLOutputType,
    GraphQLUnionType,
)
from graphql.execution import Executor
from graphql.execution.collect_fields import FieldDetailsList
from strawberry.schema.schema_converter import GraphQLCoreConverter
from strawberry.types.field import StrawberryField

from api import budget
from api.types.rows import RowField

Shortcut = Callable[[Any], Any]

DECLARED = GraphQLCoreConverter.DEFINITION_BACKREF


class _NotPlain(Exception):
    pass


def for_field(
    executor: Executor[Any], parent: GraphQLObjectType, uses: FieldDetailsList
) -> Shortcut | None:
    """From an object to the answer for one of its fields."""
    try:
        return _field(executor, parent, uses)
    except _NotPlain:
        return None


def for_value(
    executor: Executor[Any], kind: GraphQLOutputType, uses: FieldDetailsList
) -> Shortcut | None:
    """From what a field resolved to, to its answer."""
    try:
        return _value(executor, kind, uses)
    except _NotPlain:
        return None


def _field(executor: Executor[Any], parent: GraphQLObjectType, uses: FieldDetailsList) -> Shortcut:
    name = uses[0].node.name.value
    if name == "__typename":
        return lambda _source: parent.name
    if name not in parent.fields or (read := reader(parent.fields[name])) is None:
        raise _NotPlain
    complete = _value(executor, parent.fields[name].type, uses)
    return lambda source: complete(read(source))


def reader(field: GraphQLField) -> Shortcut | None:
    """From an object to what one of its fields resolves to. None if that needs the request."""
    declared = field.extensions.get(DECLARED)
    if declared is None or type(declared) not in (StrawberryField, RowField):
        return None
    if declared.extensions or declared.is_subscription:
        return None
    if declared.base_resolver is None:
        return attrgetter(declared.python_name)
    if list(declared.base_resolver.signature.parameters) != ["self"]:
        return None
    return cast(Shortcut, declared.base_resolver.wrapped_func)


def _value(executor: Executor[Any], kind: GraphQLOutputType, uses: FieldDetailsList) -> Shortcut:
    if isinstance(kind, GraphQLNonNull):
        return _present(executor, kind.of_type, uses)
    complete = _present(executor, kind, uses)
    return lambda value: None if value is None else complete(value)


def _present(executor: Executor[Any], kind: Any, uses: FieldDetailsList) -> Shortcut:
    """None is not expected here, and each of these raises if it gets it."""
    if isinstance(kind, GraphQLList):
        return _list(_value(executor, kind.of_type, uses), weight(executor, kind.of_type, uses))
    if isinstance(kind, GraphQLUnionType):
        members = {m.extensions[DECLARED].origin: _present(executor, m, uses) for m in kind.types}
        return lambda value: members[type(value)](value)
    if isinstance(kind, GraphQLObjectType):
        selected = executor.collect_subfields(kind, uses).grouped_field_set
        return _object([(key, _field(executor, kind, each)) for key, each in selected.items()])
    if not hasattr(kind, "coerce_output_value"):
        raise _NotPlain
    return _required(kind.coerce_output_value)


def weight(executor: Executor[Any], kind: GraphQLOutputType, uses: FieldDetailsList) -> int:
    """What one value takes from the answer's budget. A list inside it pays for itself."""
    bare = kind.of_type if isinstance(kind, GraphQLNonNull) else kind
    if isinstance(bare, GraphQLUnionType):
        return max(weight(executor, member, uses) for member in bare.types)
    if not isinstance(bare, GraphQLObjectType):
        return 1
    total = 0
    for key, each in executor.collect_subfields(bare, uses).grouped_field_set.items():
        field = bare.fields.get(each[0].node.name.value)
        total += weight(executor, field.type, each) if field else 1
        total += len(key) // budget.VALUE_BYTES  # an alias can be as long as a request
    return total


def _list(complete: Shortcut, each: int) -> Shortcut:
    def items(values: Any) -> list[Any]:
        budget.spend(each * len(values))
        return list(map(complete, values))

    return items


def _object(fields: list[tuple[str, Shortcut]]) -> Shortcut:
    return _required(lambda source: {key: answer(source) for key, answer in fields})


def _required(complete: Shortcut) -> Shortcut:
    def present(value: Any) -> Any:
        if value is None:
            raise TypeError("null where the schema allows none")
        return complete(value)

    return present
