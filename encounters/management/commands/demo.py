from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import transaction

from dedrel_site.campaigns.models import System
from encounters.demo import links
from encounters.demo.table import demo_gm, demo_player


class Command(BaseCommand):
    help = "Add the demo campaigns if they are missing. `shirma --demo` runs this."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, help="print links for this process's server")

    @transaction.atomic
    def handle(self, *args: Any, port: int | None, **options: Any) -> None:
        if settings.PUBLIC_URL:
            raise CommandError("The demo is not for a public server: unset SHIRMA_URL.")
        for system in System.values:
            demo = import_module(f"encounters.{system}.demo")
            founded = demo_gm().seats.filter(is_founder=True, campaign__system=system).first()
            gm = founded or demo.build()
            if port:
                self.stdout.write(f"{demo.GAME} GM: {links.issue(demo.GAME, gm, port).url}")
                self.stdout.write(
                    f"{demo.GAME} player: {links.issue(demo.GAME, demo_player(gm), port).url}"
                )
