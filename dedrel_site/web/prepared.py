"""Queries whose SQL is built once. Building it takes the ORM ten times as long as running it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models

Args = ParamSpec("Args")
Row = TypeVar("Row", bound=models.Model)


def prepared(query: Callable[Args, models.QuerySet[Row]]) -> Callable[Args, list[Row]]:
    """Make a function that returns a queryset return its rows, for the few that every roll runs.

    It takes only ints and strings, by position, and hands them to filters as they are. The
    queryset is of whole rows of one model: no `select_related`, `defer` or `values`.
    """
    statement: _Statement | None = None

    @wraps(query)
    def run(*values: Args.args, **named: Args.kwargs) -> list[Row]:
        nonlocal statement
        if named:
            raise TypeError(f"{query.__name__}() takes its arguments by position")
        statement = statement or _Statement(query, values)
        return statement.rows(values)

    return run


class _Statement:
    def __init__(
        self, query: Callable[..., models.QuerySet[Any]], example: tuple[Any, ...]
    ) -> None:
        # Stand-ins for the arguments show where each lands among the parameters.
        marks = [type(value)(30_001 + n) for n, value in enumerate(example)]
        rows = query(*marks)
        compiler = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = compiler.as_sql()
        self.places = [marks.index(each) if each in marks else None for each in self.parameters]
        self.model = rows.model
        self.names = [field.attname for field in self.model._meta.concrete_fields]
        columns = [column for column, _sql, _alias in compiler.select]
        assert len(columns) == len(self.names), "a prepared query selects whole rows of one model"
        assert set(range(len(marks))) <= set(self.places), "an argument was changed on its way"
        self.converters = compiler.get_converters(columns)

    def rows(self, values: tuple[Any, ...]) -> list[Any]:
        fixed = zip(self.parameters, self.places, strict=True)
        database = connections[DEFAULT_DB_ALIAS]
        with database.cursor() as cursor:
            cursor.execute(self.sql, [each if n is None else values[n] for each, n in fixed])
            found = list(map(list, cursor.fetchall()))
        for row in found:
            for place, (converters, column) in self.converters.items():
                for convert in converters:
                    row[place] = convert(row[place], column, database)
        return [self.model.from_db(DEFAULT_DB_ALIAS, self.names, row) for row in found]
