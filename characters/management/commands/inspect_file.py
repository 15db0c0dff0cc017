import sys
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils import translation

from characters.exchange.reading import MAX_MEGABYTES, Reading, read_file
from characters.games import game_of
from characters.templatetags.sheets import worded
from dedrel_site.host import system_language
from dedrel_site.records import to_json
from dedrel_site.refusals import explain
from dedrel_site.text import plain_text
from rules import Refusal


class Command(BaseCommand):
    help = "Print as JSON what importing FILE would give. Nothing is stored."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with translation.override(system_language()):
            try:
                with file.open("rb") as opened:
                    report = described(read_file(opened.read(MAX_MEGABYTES * 2**20 + 1)))
            except OSError as error:
                raise CommandError(f"{file}: {error.strerror}") from None
            except Refusal as refusal:
                raise CommandError(plain_text(explain(refusal))) from None
        # JSON is UTF-8, whatever the console's code page.
        sys.stdout.buffer.write(f"{to_json(report, indent=2)}\n".encode())


def described(reading: Reading) -> dict[str, Any]:
    characters, warnings = [], [plain_text(remark.text) for remark in reading.remarks]
    for sheet, remarks in reading.sheets:
        who, game = sheet.character, game_of(sheet.campaign)
        lists = {kind.key: sheet.rows(kind.model) for kind in game.parts if kind.in_library}
        characters.append(
            {"name": who.name, "system": sheet.campaign.system, "npc": who.is_npc}
            | game.formats.summary(sheet)
            | {"parts": {key: [part.name for part in parts] for key, parts in lists.items()}}
            | {"concept": who.concept, "notes": sheet.note}
        )
        texts = [*(remark.text for remark in remarks), *map(worded, sheet.flaws)]
        warnings += [f"{who.name}: {plain_text(text)}" for text in texts]
    return {"characters": characters, "warnings": warnings}
