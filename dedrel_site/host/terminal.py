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

from dedrel_site.host import storage
from dedrel_site.host.environment import system_language
from dedrel_site.web.http import explain
from dedrel_site.web.text import plain_text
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
        except (OSError, DatabaseError, sqlite3.Error) as error:
            sys.exit(_advice(error))


def _advice(error: Exception) -> str:
    if storage.explains(error):
        return plain_text(explain(Refusal("disk_full")))
    if isinstance(error, OSError):
        return f"{error.filename or ''}: {error.strerror}".lstrip(": ")
    if connection.vendor == "sqlite":
        advice = _(
            "The database cannot be used (%(reason)s). Run “shirma restore FILE” with a backup "
            "or a file from %(folder)s."
        )
    else:
        advice = _(
            "PostgreSQL cannot be used (%(reason)s). Check that it is running, and check "
            "DATABASE_URL."
        )
    reason = str(error).strip().partition("\n")[0]
    return advice % {"reason": reason, "folder": settings.DATA_DIR / "snapshots"}


def show(text: str) -> None:
    # An old console may lack Cyrillic or the QR code's blocks, which is no reason to stop.
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "replace").decode(encoding), end="", flush=True)
