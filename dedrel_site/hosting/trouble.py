"""Turns what the system or the database says into advice for the terminal, and exits."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.utils import translation
from django.utils.translation import gettext as _

from dedrel_site.host import system_language
from dedrel_site.refusals import explain
from dedrel_site.text import plain_text
from rules import Refusal


@contextmanager
def advising() -> Iterator[None]:
    with translation.override(system_language()):
        try:
            yield
        except CommandError as error:
            sys.exit(str(error))
        except Refusal as refusal:
            sys.exit(plain_text(explain(refusal)))
        except OSError as error:
            sys.exit(f"{error.filename or ''}: {error.strerror}".lstrip(": "))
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
            sys.exit(advice % details)
