"""Whether a database is of this version, and copying every table between two that are."""

import pkgutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLite
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.utils.translation import gettext as _

from dedrel_site import jobs
from dedrel_site.web.keys import random_key


def applied(database: BaseDatabaseWrapper) -> set[tuple[str, str]]:
    return set(MigrationRecorder(database).applied_migrations())


def _known() -> set[tuple[str, str]]:
    """By the files' names alone: loading them would slow every start."""
    return {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([str(Path(app.path, "migrations"))])
    }


def is_behind(database: BaseDatabaseWrapper) -> bool:
    """Refuses a database that is ahead, which this version could only damage."""
    done, known = applied(database), _known()
    if done - known:
        raise CommandError(
            _("This database comes from a newer Shirma, and is left as it is. Update Shirma first.")
        )
    return done != known


BATCH = 100


@contextmanager
def opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """An SQLite file as one more of Django's databases, for this thread."""
    alias, options = random_key(), {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path)}
    settings = connections.configure_settings({"default": options})["default"]
    connections[alias] = database = SQLite(settings, alias)
    try:
        yield database
    finally:
        database.close()
        del connections[alias]


def bring_up_to_date(database: BaseDatabaseWrapper) -> None:
    executor = MigrationExecutor(database)
    executor.migrate(executor.loader.graph.leaf_nodes())


def copy(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Replace all that `target` holds, or nothing."""
    models = apps.get_models(include_auto_created=True)
    with transaction.atomic(target.alias), target.cursor() as cursor:
        for sql in target.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(sql)
        for model in models:
            rows = model._base_manager.using(source.alias).order_by("pk").iterator(BATCH)
            while batch := list(islice(rows, BATCH)):
                jobs.step()
                model._base_manager.using(target.alias).bulk_create(batch)
            if model._meta.auto_field:
                # Undo brings a deleted row back under its old id, so no id may be used twice.
                _set_counter(target, model._meta.db_table, _counter(source, model._meta.db_table))


def _counter(database: BaseDatabaseWrapper, table: str) -> int:
    sql = {
        "sqlite": "SELECT max(seq) FROM sqlite_sequence WHERE name = %s",
        "postgresql": "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id'))",
    }
    with database.cursor() as cursor:
        cursor.execute(sql[database.vendor], [table])
        return cursor.fetchone()[0] or 0


def _set_counter(database: BaseDatabaseWrapper, table: str, last: int) -> None:
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:
            sql = "SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)"
            cursor.execute(sql, [table, max(last, 1)])
