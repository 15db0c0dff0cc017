"""Plain SQL for the rows that every roll adds: the ORM builds an insert slower than it runs.

Unlike `save`, these keep no id that a row already has, and take a foreign key as it is: its row
must have been saved before it was set.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models


def insert(row: models.Model) -> None:
    database, statement = connections[DEFAULT_DB_ALIAS], _statement(type(row))
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute(statement, _values(row))
            row.pk = cursor.lastrowid
        else:
            cursor.execute(f"{statement} RETURNING id", _values(row))
            [row.pk] = cursor.fetchone()
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def insert_all(model: type[models.Model], rows: Sequence[models.Model]) -> None:
    """For rows that are not used again, and so need not learn their ids."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.executemany(_statement(model), [_values(row) for row in rows])


def _fields(model: type[models.Model]) -> list["models.Field[Any, Any]"]:
    return [field for field in model._meta.concrete_fields if not field.primary_key]


@cache
def _statement(model: type[models.Model]) -> str:
    columns = [f'"{field.column}"' for field in _fields(model)]
    places = ", ".join("%s" for _column in columns)
    return f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) VALUES ({places})"


def _values(row: models.Model) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]
    return [f.get_db_prep_save(f.pre_save(row, add=True), database) for f in _fields(type(row))]
