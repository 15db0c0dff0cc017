"""The database and the disk: reading at one moment, and whether there is room."""

import errno
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.cache import cache
from django.db import DatabaseError, connection, transaction


@contextmanager
def one_moment() -> Iterator[None]:
    """Read the database as it stands now, however long that takes, and hold up no writer."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        # atomic() would take the write lock.
        connection.cursor().execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.cursor().execute("ROLLBACK")
    else:
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield


# With less than this, SQLite may fail in ways that do not name the cause.
LEAST_FREE = 2**20
REMEMBER_SECONDS = 60
POSTGRESQL_DISK_FULL = "53100"


def is_full() -> bool:
    """A recent failure counts too: a quota, or PostgreSQL's own disk, does not show from here."""
    return bool(cache.get("disk_full")) or _is_low()


def explains(error: BaseException) -> bool:
    """Whether a full disk is the cause of this error. If so, `is_full` remembers it."""
    cause = error.__cause__ if isinstance(error, DatabaseError) else error
    if isinstance(cause, sqlite3.OperationalError):
        found = cause.sqlite_errorcode == sqlite3.SQLITE_FULL or _is_low()
    elif isinstance(cause, OSError):
        found = cause.errno in (errno.ENOSPC, errno.EDQUOT)
    else:
        found = getattr(cause, "sqlstate", "") == POSTGRESQL_DISK_FULL
    if found:
        cache.set("disk_full", True, REMEMBER_SECONDS)
    return found


def _is_low() -> bool:
    return shutil.disk_usage(settings.DATA_DIR).free < LEAST_FREE
