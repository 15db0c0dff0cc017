"""Turns what the system or the database says into advice for the terminal."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.utils import translation
from django.utils.translation import gettext as _

from dedrel_site.host import system_language


@contextmanager
def advising() -> Iterator[None]:
    with translation.override(system_language()):
        try:
            yield
        except OSError as error:
            raise CommandError(f"{error.filename or ''}: {error.strerror}".lstrip(": ")) from None
        except (DatabaseError, sqlite3.Error) as error:
            if connection.vendor == "sqlite":
                advice = _(
                    "The database cannot be used (%(reason)s). If the disk is not full, run "
                    "“shirma restore FILE” with a backup or a file from %(folder)s."
                )
            else:
                advice = _(
                    "PostgreSQL cannot be used (%(reason)s). Check that it is running, and check "
                    "DATABASE_URL."
                )
            reason = str(error).strip().partition("\n")[0]
            details = {"reason": reason, "folder": settings.DATA_DIR / "snapshots"}
            raise CommandError(advice % details) from None
