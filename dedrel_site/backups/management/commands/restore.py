from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser
from django.utils.translation import gettext as _

from dedrel_site.backups import services
from dedrel_site.host.terminal import advising, show


class Command(BaseCommand):
    help = "Replace everything with the backup in FILE, keeping a copy of what is replaced."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with advising():
            kept = services.restore(file)
            show(_("The backup is restored.") + "\n")
            if kept:
                show(_("What it replaced is in %(file)s") % {"file": kept} + "\n")
