"""Whether a database is older or newer than this Shirma."""

import pkgutil
from pathlib import Path

from django.apps import apps
from django.core.management import CommandError
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.recorder import MigrationRecorder
from django.utils.translation import gettext as _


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
