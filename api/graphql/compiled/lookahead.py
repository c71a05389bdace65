"""Finds, before a list is answered, the objects in it whose fields load in batches.

Resolvers are synchronous, so the first item of a list is answered before the second is seen, and a
data loader would never have more than one key to load.
"""

from collections.abc import Callable, Iterator
from typing import Any

from graphql import GraphQLList, GraphQLObjectType, GraphQLOutputType, get_nullable_type
from graphql.execution import Executor
from graphql.execution.collect_fields import FieldDetailsList

from api.graphql.compiled import shortcuts

#: In a field's metadata: it reads through `Context.load`.
BATCHED = "batched"

Finder = Callable[[Any], Iterator[Any]]


def finder(
    executor: Executor[Any], kind: GraphQLOutputType, uses: FieldDetailsList
) -> Finder | None:
    """From a value to such objects at or below it, through plain fields. None if there are none."""
    bare: Any = get_nullable_type(kind)
    if isinstance(bare, GraphQLList):
        each = finder(executor, bare.of_type, uses)
        return each and (lambda items: (found for item in items or () for found in each(item)))
    if not isinstance(bare, GraphQLObjectType):
        return None
    steps = []
    for selected in executor.collect_subfields(bare, uses).grouped_field_set.values():
        if (field := bare.fields.get(selected[0].node.name.value)) is None:
            continue
        if getattr(field.extensions.get(shortcuts.DECLARED), "metadata", {}).get(BATCHED):
            return lambda value: iter(() if value is None else (value,))
        if (read := shortcuts.reader(field)) and (below := finder(executor, field.type, selected)):
            steps.append((read, below))

    def find(value: Any) -> Iterator[Any]:
        for read, below in steps if value is not None else ():
            yield from below(read(value))

    return find if steps else None
