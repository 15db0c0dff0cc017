from typing import Any

from django.core.management.commands import migrate
from django.db import connections

from dedrel_site.backups import copying, snapshots
from dedrel_site.web.keys import digest


class Command(migrate.Command):
    """Django's command, which first refuses a newer database and keeps a copy of an SQLite one."""

    def handle(self, *args: Any, **options: Any) -> None:
        database = connections[options["database"]]
        changes = copying.is_behind(database) or options["migration_name"]
        only_looks = options["plan"] or options["check_unapplied"]
        if changes and not only_looks and database.vendor == "sqlite" and copying.applied(database):
            snapshots.take("upgrade", digest(sorted(copying.applied(database))))
        super().handle(*args, **options)
