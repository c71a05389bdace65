"""Puts the schema together from every module in `fields`."""

import pkgutil
from collections.abc import Callable
from importlib import import_module
from typing import Any

import strawberry
from graphql import GraphQLObjectType, GraphQLSchema
from strawberry.schema.schema_converter import GraphQLCoreConverter

from api.graphql import fields

_modules = [
    import_module(module.name)
    for module in pkgutil.walk_packages(fields.__path__, f"{fields.__name__}.")
]


def _root(name: str, description: str) -> type:
    """One root type, from the class of that name in each module that has one."""
    parts = tuple(vars(module)[name] for module in reversed(_modules) if name in vars(module))
    return strawberry.type(type(name, parts, {}), description=description)


schema = strawberry.Schema(
    query=_root("Query", "Everything that can be read. Spectating needs no token."),
    mutation=_root("Mutation", "Every change. A refusal is data, in the payload's `error`."),
    subscription=_root("Subscription", "Streams, over WebSocket with graphql-transport-ws."),
)

#: The same schema in graphql-core's terms, which is what the doors execute.
executable: GraphQLSchema = schema._schema


def _call_plain_methods_directly() -> None:
    """Strawberry prepares arguments and `info` for every resolver, at several times the cost of
    one that takes neither."""
    for kind in executable.type_map.values():
        if isinstance(kind, GraphQLObjectType) and kind is not executable.subscription_type:
            for field in kind.fields.values():
                declared = field.extensions.get(GraphQLCoreConverter.DEFINITION_BACKREF)
                resolver = declared.base_resolver if declared else None
                if resolver and list(resolver.signature.parameters) == ["self"]:
                    field.resolve = _without_info(resolver.wrapped_func)


def _without_info(method: Callable[[Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda source, _info: method(source)


_call_plain_methods_directly()
