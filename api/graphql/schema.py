"""Puts the schema together from every module in `fields`."""

import pkgutil
from importlib import import_module

import strawberry
from graphql import GraphQLSchema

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
