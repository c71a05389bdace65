"""Puts the schema together from every module in `fields`."""

import pkgutil
from importlib import import_module

import strawberry
from graphql import GraphQLError
from strawberry.types import ExecutionContext

from api.graphql import compiled, fields
from api.graphql.extensions import UsePrepared
from api.graphql.optimizer import Optimizer
from api.graphql.scalars import WITH_SCALARS

_modules = [
    import_module(module.name)
    for module in pkgutil.walk_packages(fields.__path__, f"{fields.__name__}.")
]


def _root(name: str, description: str) -> type:
    """One root type, from the class of that name in each module that has one."""
    parts = tuple(vars(module)[name] for module in reversed(_modules) if name in vars(module))
    return strawberry.type(type(name, parts, {}), description=description)


class _Schema(strawberry.Schema):
    def process_errors(
        self, errors: list[GraphQLError], execution_context: ExecutionContext | None = None
    ) -> None:
        """Strawberry would log each error with its query, which may hold a secret."""


#: Any other goes before these.
OWN_EXTENSIONS = (Optimizer, UsePrepared)

schema = _Schema(
    query=_root("Query", "Everything that can be read. Spectating needs no token."),
    mutation=_root("Mutation", "Every change. A refusal is data, in the payload's `error`."),
    subscription=_root(
        "Subscription", "Streams, over WebSocket with graphql-transport-ws or graphql-ws."
    ),
    config=WITH_SCALARS,
    extensions=OWN_EXTENSIONS,
    execution_context_class=compiled.Executor,
)

#: The same schema in graphql-core's terms, against which documents are measured and validated.
executable = compiled.core_schema(schema)
