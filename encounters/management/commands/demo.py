from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import transaction

from encounters.ddr import demo as ddr
from encounters.dedrel import demo as dedrel
from encounters.demo import links
from encounters.demo.table import demo_gm, demo_player

GAMES = {"dedrel": ("Dedrel", dedrel.build), "ddr": ("DDR", ddr.build)}


class Command(BaseCommand):
    help = "Add the demo campaigns if they are missing. `shirma --demo` runs this."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, help="print links for this process's server")

    @transaction.atomic
    def handle(self, *args: Any, port: int | None, **options: Any) -> None:
        if settings.PUBLIC_URL:
            raise CommandError("The demo is not for a public server: unset SHIRMA_URL.")
        for system, (game, build) in GAMES.items():
            founded = demo_gm().seats.filter(is_founder=True, campaign__system=system).first()
            gm = founded or build()
            if port:
                self.stdout.write(f"{game} GM: {links.issue(game, gm, port).url}")
                self.stdout.write(f"{game} player: {links.issue(game, demo_player(gm), port).url}")
