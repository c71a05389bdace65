"""The statements of a move, compiled once: building a query costs more than running it."""

from collections.abc import Sequence
from functools import cache
from typing import Any, Generic, TypeVar, cast
from uuid import uuid4

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model, QuerySet
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]
from psycopg.pq import Format

M = TypeVar("M", bound=Model)


class Lookup(Generic[M]):
    """`queryset.filter(**{field: value})`, for a queryset that has no other parameter."""

    def __init__(self, queryset: QuerySet[M], field: str) -> None:
        self._queryset = queryset.filter(**{field: uuid4()})
        self._field = _field(queryset.model, field)
        self._compiled: tuple[Any, ...] | None = None

    def __call__(self, value: object) -> list[M]:
        connection = connections[DEFAULT_DB_ALIAS]
        sql, compiler, converters, columns, names, relations = self._compiled or self._compile()
        values = [self._field.get_db_prep_value(value, connection)]
        rows = _execute(connection, sql, values).fetchall()
        found = []
        for row in compiler.apply_converters(rows, converters):
            found.append(self._queryset.model.from_db(DEFAULT_DB_ALIAS, names, row[columns]))
            for relation in relations:
                relation.populate(row, found[-1])
        return found

    def _compile(self) -> tuple[Any, ...]:
        """The part of Django's `ModelIterable` that does not depend on the value."""
        compiler: Any = self._queryset.query.clone().get_compiler(DEFAULT_DB_ALIAS)
        sql, (_value,) = compiler.as_sql()
        selected = [column for column, _sql, _alias in compiler.select]
        own = compiler.klass_info["select_fields"]
        columns = slice(own[0], own[-1] + 1)
        self._compiled = (
            sql,
            compiler,
            compiler.get_converters(selected),
            columns,
            [column.target.attname for column in selected[columns]],
            get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS),
        )
        return self._compiled


def insert(row: Model, *, unless_present: bool = False) -> bool:
    """Insert a row, leaving its id unread. False if `unless_present` and its twin exists."""
    connection, (sql, fields) = connections[DEFAULT_DB_ALIAS], _insert_sql(type(row))
    sql += " ON CONFLICT DO NOTHING" * unless_present
    return bool(_execute(connection, sql, _values(connection, row, fields)).rowcount)


def insert_many(rows: Sequence[Model]) -> None:
    """`bulk_create` at half the cost, for rows of one model whose ids need not be read."""
    if rows:
        connection, (sql, fields) = connections[DEFAULT_DB_ALIAS], _insert_sql(type(rows[0]))
        with connection.cursor() as cursor:
            cursor.executemany(sql, [_values(connection, row, fields) for row in rows])


def upsert_many(rows: Sequence[Model], unique: tuple[str, ...]) -> None:
    """Insert rows of one model. Each overwrites any that has its `unique` fields, id and all."""
    connection = connections[DEFAULT_DB_ALIAS]
    for row in rows:
        sql, fields = _upsert_sql(type(row), unique)
        _execute(connection, sql, _values(connection, row, fields))


def update(row: Model, names: tuple[str, ...], *, inserting: Sequence[Model] = ()) -> None:
    """`row.save(update_fields=names)`, without signals. PostgreSQL inserts in the same trip."""
    connection, (sql, fields) = connections[DEFAULT_DB_ALIAS], _update_sql(type(row), names)
    values = _values(connection, row, fields)
    if len(inserting) == 1 and connection.vendor == "postgresql":
        first, its_fields = _insert_sql(type(inserting[0]))
        sql = f"WITH inserted AS ({first}) {sql}"
        values = _values(connection, inserting[0], its_fields) + values
    else:
        for other in inserting:
            insert(other)
    _execute(connection, sql, values)


def update_many(rows: Sequence[Model], names: tuple[str, ...]) -> None:
    """`bulk_update` with no SQL to build for each row, for rows of one model."""
    if rows:
        connection, (sql, fields) = connections[DEFAULT_DB_ALIAS], _update_sql(type(rows[0]), names)
        with connection.cursor() as cursor:
            cursor.executemany(sql, [_values(connection, row, fields) for row in rows])


def _values(connection: Any, row: Model, fields: Sequence["Field[Any, Any]"]) -> list[Any]:
    return [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]


def _execute(connection: Any, sql: str, values: list[Any]) -> Any:
    """Each statement keeps its cursor while the connection lasts, and with it its type adapters."""
    opened_on, cursor = vars(connection).setdefault("kept_cursors", {}).get(sql, (None, None))
    if cursor is None or opened_on is not connection.connection:
        cursor = connection.cursor()
        if connection.vendor == "postgresql":  # Django's own only adds a detour, for other zones
            loader = psycopg.adapters.get_loader(
                psycopg.adapters.types["timestamptz"].oid, Format.TEXT
            )
            cursor.adapters.register_loader("timestamptz", loader)
        connection.kept_cursors[sql] = (connection.connection, cursor)
    cursor.execute(sql, values)
    return cursor.cursor


@cache
def _insert_sql(model: type[Model]) -> tuple[str, list["Field[Any, Any]"]]:
    fields = [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({marks})', fields


@cache
def _upsert_sql(model: type[Model], unique: tuple[str, ...]) -> tuple[str, list["Field[Any, Any]"]]:
    sql, fields = _insert_sql(model)
    key = ", ".join(f'"{_field(model, name).column}"' for name in unique)
    columns = ", ".join(f'"{field.column}" = EXCLUDED."{field.column}"' for field in fields)
    return f"{sql} ON CONFLICT ({key}) DO UPDATE SET {columns}", fields


@cache
def _update_sql(model: type[Model], names: tuple[str, ...]) -> tuple[str, list["Field[Any, Any]"]]:
    fields, key = [_field(model, name) for name in names], model._meta.pk
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    sql = f'UPDATE "{model._meta.db_table}" SET {columns} WHERE "{key.column}" = %s'
    return sql, [*fields, key]


def _field(model: type[Model], name: str) -> "Field[Any, Any]":
    return cast("Field[Any, Any]", model._meta.get_field(name))
