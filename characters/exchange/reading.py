"""From the bytes of a file to characters and things, whatever its format. Nothing is stored."""

import io
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import IO

from characters.exchange import documents, grids, packs, rosters
from characters.exchange.formats import FORMATS, ForeignReader
from characters.exchange.imported import ImportedCharacter, ImportedThing, Remark
from characters.sheets.games import systems
from characters.sheets.sheet import Sheet
from dedrel_site import jobs
from dedrel_site.campaigns.models import Campaign, System
from dedrel_site.files.decoding import decoded
from dedrel_site.web.http import explain
from rules import Refusal

MAX_MEGABYTES = 5
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


@dataclass
class Reading:
    characters: list[ImportedCharacter] = field(default_factory=list)
    things: list[ImportedThing] = field(default_factory=list)
    # Those about the file as a whole. Each character and thing has its own.
    remarks: list[Remark] = field(default_factory=list)

    @property
    def sheets(self) -> list[tuple[Sheet, list[Remark]]]:
        return [(each.sheet(), each.remarks) for each in self.characters]


def require_small(size: int) -> None:
    if size > MAX_MEGABYTES * 2**20:
        raise Refusal("file_too_large", limit=MAX_MEGABYTES)


def read_file(data: bytes, campaign: Campaign | None = None) -> Reading:
    """With a `campaign`, its own skills are known, and another game's file is refused."""
    require_small(len(data))
    reading = Reading()
    if data.startswith(_OLD_EXCEL):
        raise Refusal("old_excel")
    if not data.startswith(packs.ZIP_START):
        _read_text(reading, data, campaign)
    elif packs.is_workbook(io.BytesIO(data)):
        _read_workbook(reading, data, campaign)
    else:
        return read_pack([("", io.BytesIO(data))], campaign)
    if not (reading.characters or reading.things):
        raise Refusal("no_characters")
    return _suited(reading, campaign)


def read_pack(files: list[tuple[str, IO[bytes]]], campaign: Campaign | None = None) -> Reading:
    """As `read_file`, for any number of JSON files, packs and ZIP files of them, read as one."""
    reading = Reading()
    _read_documents(reading, packs.of_files(files), campaign, is_lenient=True)
    if not (reading.characters or reading.things):
        raise Refusal("pack_is_empty")
    return _suited(reading, campaign)


def _suited(reading: Reading, campaign: Campaign | None) -> Reading:
    for thing in reading.things:
        if campaign and thing.system != campaign.system:
            raise Refusal("things_of_other_game", game=System(thing.system).label)
    for imported in reading.characters:
        jobs.step()
        imported.complete()
        if campaign and imported.campaign.system != campaign.system:
            raise Refusal("file_of_other_game", game=System(imported.campaign.system).label)
        if campaign:
            FORMATS[campaign.system].adapt(imported, campaign)
    return reading


def _read_workbook(reading: Reading, data: bytes, campaign: Campaign | None) -> None:
    for sheet in grids.of_workbook(data):
        first = list(islice(sheet.rows, rosters.HEADER_WITHIN))
        if not any(map(any, first)):
            continue
        if sheet.is_hidden:
            reading.remarks.append(Remark("sheet_hidden", {"title": sheet.title}))
        elif header := rosters.find_header([chain(first, sheet.rows)], campaign):
            reading.characters += rosters.read_roster(header, reading.remarks)
        else:
            reading.remarks.append(Remark("sheet_skipped", {"title": sheet.title}))
        if len(reading.characters) > rosters.MAX_ROWS:
            raise Refusal("too_many_rows", limit=rosters.MAX_ROWS)
    if not reading.characters and reading.remarks:
        raise Refusal("no_header")


def _read_text(reading: Reading, data: bytes, campaign: Campaign | None) -> None:
    text = decoded(data)
    if not text.strip():
        raise Refusal("no_characters")
    if packs.JSON_START.match(text):
        _read_documents(
            reading, [*map(packs.Document, packs.of_text(text))], campaign, is_lenient=False
        )
    elif header := rosters.find_header(grids.of_text(text), campaign):
        reading.characters = rosters.read_roster(header, reading.remarks)
    else:
        raise Refusal("json_is_wrapped" if packs.has_json_inside(text) else "no_header")


def _read_documents(
    reading: Reading, found: list[packs.Document], campaign: Campaign | None, *, is_lenient: bool
) -> None:
    """With `is_lenient`, one that cannot be read is named and left out, unless none can be."""
    mappings = [each.content for each in found if isinstance(each.content, dict)]
    readers = [FORMATS[system].foreign_reader(mappings, campaign) for system in systems()]
    refusals, built_in = [], []
    for document in jobs.counted(found, len(found)):
        try:
            imported = _read_json(document.content, readers)
        except Refusal as refusal:
            if not is_lenient:
                raise
            refusals.append(refusal)
            details = {"name": document.name, "reason": explain(refusal)}
            reading.remarks.append(Remark("document_skipped", details))
            continue
        if isinstance(imported, ImportedCharacter):
            reading.characters.append(imported)
        elif imported.is_built_in:
            built_in.append(imported.name)
        elif imported.parts:
            reading.things.append(imported)
    if len(reading.characters) > rosters.MAX_ROWS:
        raise Refusal("too_many_rows", limit=rosters.MAX_ROWS)
    if built_in:
        reading.remarks.append(Remark("built_in", {"names": [*dict.fromkeys(built_in)]}))
    if not (reading.characters or reading.things) and (refusals or built_in):
        raise refusals[0] if refusals else Refusal("built_in", names=built_in)


def _read_json(content: object, readers: list[ForeignReader]) -> ImportedCharacter | ImportedThing:
    if isinstance(content, Refusal):
        raise content
    if isinstance(content, dict):
        if content.get("format") == documents.FORMAT:
            return documents.read_document(content)
        for read in readers:
            if imported := read(content):
                return imported
    raise Refusal("not_a_character")
