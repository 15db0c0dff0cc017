from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connections
from django.utils.translation import gettext as _

from dedrel_site.backups import copying, services
from dedrel_site.host.terminal import advising, show


class Command(BaseCommand):
    help = "Save every campaign and account to FILE. The server may be running."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        database, path = connections["default"], file.resolve()
        with advising():
            if not copying.applied(database):
                raise CommandError(
                    _("There is no data in %(folder)s yet.") % {"folder": settings.DATA_DIR}
                )
            if database.vendor != "sqlite" and copying.is_behind(database):
                raise CommandError(_("Run “shirma manage migrate” first, or use pg_dump."))
            if path.is_dir() or not path.parent.is_dir() or _is_in_use(path):
                raise CommandError(
                    _("Name a file in a folder that exists, and not one of Shirma’s own.")
                )
            services.back_up(path)
            show(_("The backup is in %(file)s") % {"file": path} + "\n")


def _is_in_use(path: Path) -> bool:
    own_files = ("shirma.sqlite3", "secret_key")
    return path.parent == settings.DATA_DIR and path.name.startswith(own_files)
