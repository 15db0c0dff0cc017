"""JSON documents in bulk: a list of them, a `.db` pack with one a line, or a ZIP of such files."""

import re
from collections.abc import Callable, Iterator, Sized
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath
from typing import IO, Any, TypeVar
from zipfile import ZipFile, ZipInfo

from dedrel_site import jobs
from dedrel_site.files.archives.reading import SmallReads, unzipping
from dedrel_site.files.archives.sections import MANIFEST
from dedrel_site.files.decoding import decoded
from dedrel_site.files.records import from_json
from dedrel_site.web.text import tidy
from rules import Refusal

ZIP_START = b"PK\x03\x04"
JSON_START = re.compile(r"\s*(\{\s*[\"}]|\[\s*[\]{])")
# A repository's ZIP is mostly pictures, which are never unpacked.
ZIP_MEGABYTES, JSON_MEGABYTES, FILE_MEGABYTES = 1000, 40, 10
MAX_DOCUMENTS = 3000
_SOURCES = "/packs/_source/"
_JSON_INSIDE = re.compile(r'(?:^|```\w{0,9}|\*/)[ \t]*(?:\[\s*)?\{\s*"[^"\n]*"\s*:', re.MULTILINE)
_ONE_A_LINE = re.compile(r"\s*\{[^\n]*\}\s*\n\s*\{")
Many = TypeVar("Many", bound=Sized)
# A file's name, its size, and a way to read it.
Member = tuple[str, int, Callable[[], bytes]]


@dataclass(frozen=True)
class Document:
    """`source` names its file, and `content` is a refusal if that cannot be read."""

    content: Any
    source: str = ""

    @property
    def name(self) -> str:
        own = self.content.get("name") if isinstance(self.content, dict) else ""
        return tidy(own if own and isinstance(own, str) else self.source)[:120]


def has_json_inside(text: str) -> bool:
    """Whether it starts after a Markdown fence or a comment, as it does when copied from a chat."""
    return bool(_JSON_INSIDE.search(text[:4000]))


def of_text(text: str) -> list[Any]:
    if not _ONE_A_LINE.match(text):
        found = from_json(text)
        return _few(found if isinstance(found, list) else [found])
    # Such a pack is only ever added to: a later line replaces an earlier one, or deletes it.
    latest: dict[object, Any] = {}
    for number, line in enumerate(text.split("\n"), 1):
        try:
            found = from_json(line) if line.strip() else None
        except Refusal:
            raise Refusal("bad_json", line=number) from None
        if isinstance(found, dict) and "$$indexCreated" not in found:
            latest[str(found.get("_id") or number)] = found
            _few(latest)
    return [each for each in latest.values() if not each.get("$$deleted")]


def _few(documents: Many) -> Many:
    if len(documents) > MAX_DOCUMENTS:
        raise Refusal("too_many_documents", limit=MAX_DOCUMENTS)
    return documents


def is_workbook(file: IO[bytes]) -> bool:
    with unzipping("not_a_workbook"):
        return any(name.startswith("xl/") for name in ZipFile(SmallReads(file)).namelist())


def holds_documents(file: IO[bytes]) -> bool:
    """Whether a ZIP is a pack. A vault of notes may have JSON in it too, and a repository notes."""
    with suppress(Refusal), unzipping("zip_damaged"):
        paths = [f"/{name.lower()}" for name in ZipFile(SmallReads(file)).namelist()]
        has_notes = any(path.endswith(".md") and "readme" not in path for path in paths)
        is_repository = any(_SOURCES in path for path in paths)
        return is_repository or (any(_members(file)) and not has_notes)
    return False


def _members(file: IO[bytes]) -> Iterator[Member]:
    """The files that may hold documents."""
    with unzipping("zip_damaged"):
        archive = ZipFile(SmallReads(file))
    paths = {info: "/" + info.filename.replace("\\", "/") for info in archive.infolist()}
    if {f"/{MANIFEST}", "/entries.jsonl"} <= {*paths.values()}:
        raise Refusal("is_an_archive")
    # The rest of a repository's JSON is translations and settings.
    is_repository = any(_SOURCES in path for path in paths.values())
    for info, path in sorted(paths.items(), key=lambda each: each[1]):
        is_hidden = re.search(r"/(\.[^./]|__MACOSX/)", path)
        is_wanted = path.lower().endswith((".json", ".db")) and not is_hidden
        if is_wanted and (_SOURCES in path or not is_repository):
            yield PurePosixPath(path).name, info.file_size, partial(_extract, archive, info)


def _extract(archive: ZipFile, info: ZipInfo) -> bytes:
    with unzipping("zip_damaged"), archive.open(info) as member:
        return member.read(info.file_size)


def of_files(files: list[tuple[str, IO[bytes]]]) -> list[Document]:
    """Every limit on size is tested before anything is unpacked."""
    members: list[Member] = []
    for name, file in files:
        size, _start = file.seek(0, 2), file.seek(0)
        is_zip, _start = file.read(4) == ZIP_START, file.seek(0)
        if size > ZIP_MEGABYTES * 2**20:
            raise Refusal("file_too_large", limit=ZIP_MEGABYTES)
        members += _members(file) if is_zip else [(name, size, file.read)]
    sizes = [size for _name, size, _read in _few(members)]
    if sum(sizes) > JSON_MEGABYTES * 2**20 or max(sizes, default=0) > FILE_MEGABYTES * 2**20:
        raise Refusal("pack_too_large", total=JSON_MEGABYTES, each=FILE_MEGABYTES)
    documents: list[Document] = []
    for name, _size, read in jobs.counted(members, len(members)):
        documents += [Document(each, name) for each in _contents(read())]
        _few(documents)
    return documents


def _contents(data: bytes) -> list[Any]:
    try:
        text = decoded(data)
        if JSON_START.match(text):
            return of_text(text)
        return [Refusal("json_is_wrapped" if has_json_inside(text) else "not_a_pack")]
    except Refusal as refusal:
        return [Refusal("not_a_pack") if refusal.code == "not_text" else refusal]
