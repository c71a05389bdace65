"""Declares the types that show a row, so that strawberry-graphql-django can plan a list's query.

Such a type wraps its row, for one viewer. Its plain fields and resolvers may read the row's own
columns. A resolver that needs more says so with `@loading`, and a list then loads that only if the
query selects the field.
"""

from collections.abc import Callable, Collection
from typing import Any, TypeVar, cast, dataclass_transform

import strawberry_django
from django.db.models import Model
from strawberry.types import get_object_definition
from strawberry.types.field import StrawberryField
from strawberry_django.fields.field import StrawberryDjangoField

from api.types.describe import docstring, field

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])


class RowField(StrawberryDjangoField):
    """Carries hints for the optimizer, and is resolved like any other field.

    The library's own way guards each read against an event loop, at many times the cost.
    """

    @property
    def is_basic_field(self) -> bool:
        return not self.base_resolver and not self.extensions

    def get_result(self, source: Any, info: Any, args: list[Any], kwargs: dict[str, Any]) -> Any:
        return StrawberryField.get_result(self, source, info, args, kwargs)


def columns(model: type[Model], *, but: Collection[str] = ()) -> list[str]:
    return [column.name for column in model._meta.concrete_fields if column.name not in but]


@dataclass_transform(kw_only_default=True, field_specifiers=(field,))
def row_output(
    model: type[Model], *, only: list[str] | None = None, **hints: Any
) -> Callable[[type[T]], type[T]]:
    """An object type, described by its docstring. `only` is the columns that a list always loads:
    all of them if left out."""

    def declare(cls: type[T]) -> type[T]:
        strawberry_django.type(
            model,
            description=docstring(cls),
            field_cls=RowField,
            only=only or columns(model),
            **hints,
        )(cls)
        # The library leaves fields in the place of methods, which REST and other resolvers call.
        for each in get_object_definition(cls, strict=True).fields:
            if each.base_resolver:
                setattr(cls, each.python_name, each.base_resolver.wrapped_func)
        return cls

    return declare


def loading(**hints: Any) -> Callable[[F], F]:
    """A resolver, with its `only`, `select_related`, `prefetch_related` or `annotate`.

    The optimizer skips a field that is selected twice with different arguments, so a resolver that
    takes any must load through a `Batch` instead.
    """

    def declare(method: F) -> F:
        described = docstring(method)
        return cast(
            F, strawberry_django.field(method, description=described, field_cls=RowField, **hints)
        )

    return declare
