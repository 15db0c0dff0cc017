"""From the bytes of a file to characters, whatever its format. Nothing is stored."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

import chardet

from characters.exchange import documents, grids, rosters
from characters.exchange.formats import FORMATS
from characters.exchange.imported import ImportedCharacter, Remark
from characters.sheets.games import systems
from characters.sheets.sheet import Sheet
from dedrel_site import jobs
from dedrel_site.campaigns.models import Campaign, System
from dedrel_site.files.records import from_json
from rules import Refusal

MAX_MEGABYTES = 5
# Another code page would take some files from these, and let damaged UTF-8 pass as text.
ENCODINGS = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251", "cp1252",
)  # fmt: skip
_JSON = re.compile(r"\s*(\{\s*[\"}]|\[\s*[\]{])")
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


@dataclass
class Reading:
    characters: list[ImportedCharacter] = field(default_factory=list)
    # Those about the file as a whole. Each character has its own.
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
    if data.startswith(_ZIP):
        _read_workbook(reading, data, campaign)
    else:
        _read_text(reading, data, campaign)
    if not reading.characters:
        raise Refusal("no_characters")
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


def _decoded(data: bytes) -> str:
    found = chardet.detect(
        data, max_bytes=MAX_MEGABYTES * 2**20, include_encodings=ENCODINGS, no_match_encoding=None
    )
    if found["encoding"]:
        # chardet overlooks a last letter that is cut short.
        with suppress(UnicodeDecodeError):
            return data.decode(found["encoding"])
    raise Refusal("not_text")


def _read_text(reading: Reading, data: bytes, campaign: Campaign | None) -> None:
    text = _decoded(data).lstrip("\ufeff")
    if not text.strip():
        raise Refusal("no_characters")
    if _JSON.match(text):
        found = from_json(text)
        listed = found if isinstance(found, list) else [found]
        if len(listed) > rosters.MAX_ROWS:
            raise Refusal("too_many_rows", limit=rosters.MAX_ROWS)
        reading.characters = [_read_json(each) for each in jobs.counted(listed, len(listed))]
    elif header := rosters.find_header(grids.of_text(text), campaign):
        reading.characters = rosters.read_roster(header, reading.remarks)
    else:
        raise Refusal("no_header")


def _read_json(document: Any) -> ImportedCharacter:
    if isinstance(document, dict):
        if document.get("format") == documents.FORMAT:
            return documents.read_document(document)
        for system in systems():
            if imported := FORMATS[system].read_actor(document):
                return imported
    raise Refusal("not_a_character")
