import sys
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from characters.exchange.formats import FORMATS
from characters.exchange.reading import MAX_MEGABYTES, Reading, read_file
from characters.sheets.games import game_of
from characters.sheets.sheet import worded
from dedrel_site.files.records import to_json
from dedrel_site.host.terminal import advising
from dedrel_site.web.text import plain_text


class Command(BaseCommand):
    help = "Print as JSON what importing FILE would give. Nothing is stored."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with advising(), file.open("rb") as opened:
            report = described(read_file(opened.read(MAX_MEGABYTES * 2**20 + 1)))
        # JSON is UTF-8, whatever the console's code page.
        sys.stdout.buffer.write(f"{to_json(report, indent=2)}\n".encode())


def described(reading: Reading) -> dict[str, Any]:
    characters, warnings = [], [plain_text(remark.text) for remark in reading.remarks]
    for sheet, remarks in reading.sheets:
        who, game = sheet.character, game_of(sheet.campaign)
        lists = {kind.key: sheet.rows(kind.model) for kind in game.parts if kind.in_library}
        characters.append(
            {"name": who.name, "system": sheet.campaign.system, "npc": who.is_npc}
            | FORMATS[sheet.campaign.system].summary(sheet)
            | {"parts": {key: [part.name for part in parts] for key, parts in lists.items()}}
            | {"concept": who.concept, "notes": sheet.note}
        )
        texts = [*(remark.text for remark in remarks), *map(worded, sheet.flaws)]
        warnings += [f"{who.name}: {plain_text(text)}" for text in texts]
    return {"characters": characters, "warnings": warnings}
