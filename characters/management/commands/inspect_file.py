import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from django.core.management import BaseCommand, CommandParser

from characters.exchange.formats import FORMATS
from characters.exchange.packs import holds_documents
from characters.exchange.reading import MAX_MEGABYTES, Reading, read_file, read_pack
from characters.sheets.games import game_of
from characters.sheets.sheet import worded
from dedrel_site.files.records import to_json
from dedrel_site.host.terminal import advising
from dedrel_site.notebook.vaults import reading as vaults
from dedrel_site.notebook.vaults.members import members_of
from dedrel_site.web.text import plain_text
from rules import Refusal


class Command(BaseCommand):
    help = "Print as JSON what importing FILE would give. Nothing is stored."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with advising(), file.open("rb") as opened:
            # In an ASCII locale, a name's other letters come as undecoded bytes.
            report = inspected(os.fsencode(file.name).decode(errors="replace"), opened)
        # JSON is UTF-8, whatever the console's code page.
        sys.stdout.buffer.write(f"{to_json(report, indent=2)}\n".encode())


def inspected(name: str, file: IO[bytes]) -> dict[str, Any]:
    is_markdown, data = (
        name.lower().endswith((".md", ".markdown")),
        file.read(MAX_MEGABYTES * 2**20 + 1),
    )
    if name.lower().endswith(".db") or (name.lower().endswith(".zip") and holds_documents(file)):
        return described(read_pack([(name, file)]))
    if not (is_markdown or name.lower().endswith(".zip")):
        return described(read_file(data))
    file.seek(0)
    report = vaults.described(vaults.Vault(members_of([(name, file)])))
    # A Markdown table can be a roster as well.
    with suppress(Refusal):
        roster = described(read_file(data))
        report = roster | report | {"warnings": roster["warnings"] + report["warnings"]}
    return report


def described(reading: Reading) -> dict[str, Any]:
    characters, warnings = [], [plain_text(remark.text) for remark in reading.remarks]
    for imported in reading.characters:
        sheet, remarks = imported.sheet(), imported.remarks
        who, game = sheet.character, game_of(sheet.campaign)
        lists = {kind.key: sheet.rows(kind.model) for kind in game.parts if kind.in_library}
        characters.append(
            {"name": who.name, "system": sheet.campaign.system, "npc": who.is_npc}
            | FORMATS[sheet.campaign.system].summary(sheet)
            | {"parts": {key: [part.name for part in parts] for key, parts in lists.items()}}
            | {"concept": who.concept, "notes": sheet.note, "text_only": imported.text_only}
        )
        texts = [*(remark.text for remark in remarks), *map(worded, sheet.flaws)]
        warnings += [f"{who.name}: {plain_text(text)}" for text in texts]
    things = [
        {"name": part.name, "kind": part._meta.model_name, "text_only": bool(thing.text_only)}
        for thing in reading.things
        for part in thing.parts
    ]
    for thing in reading.things:
        warnings += [f"{thing.name}: {plain_text(remark.text)}" for remark in thing.remarks]
    library = {"library": things} if things else {}
    return {"characters": characters, **library, "warnings": warnings}
