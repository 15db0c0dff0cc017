"""The files that were sent, with each ZIP opened up. None is read until it is asked for."""

import io
import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath
from typing import IO
from zipfile import ZipFile, ZipInfo

from dedrel_site.files.archives.reading import BULKY_MEGABYTES, SmallReads, unzipping
from dedrel_site.files.archives.sections import MANIFEST
from rules import Refusal

ZIP_START = b"PK\x03\x04"
SETTINGS = ".obsidian"
# A ZIP says when its names are in UTF-8. If it does not, they are a Mac's, or in a code page.
_IS_UTF8 = 0x800
# Code page 866 has these where 1251 has its capitals and last letters.
_NOT_IN_NAMES = re.compile("[─-■ЄєЇїЎў°∙·√¤]")


@dataclass(frozen=True)
class Member:
    path: PurePosixPath
    size: int
    read: Callable[[], bytes]

    def open(self) -> IO[bytes]:
        return io.BytesIO(self.read())


def members_of(files: Iterable[tuple[str, IO[bytes]]]) -> list[Member]:
    found: list[Member] = []
    for name, file in files:
        is_zip, size = file.read(4) == ZIP_START, file.seek(0, os.SEEK_END)
        is_zip |= name.lower().endswith(".zip")
        found += _unzipped(file) if is_zip else [Member(_path(name), size, partial(_read, file))]
    if sum(member.size for member in found) > BULKY_MEGABYTES * 2**20:
        raise Refusal("archive_too_large", limit=BULKY_MEGABYTES)
    return found


def _read(file: IO[bytes]) -> bytes:
    file.seek(0)
    return file.read()


def _path(name: str) -> PurePosixPath:
    # A Mac stores й as и and a mark.
    steps = unicodedata.normalize("NFC", name).replace("\\", "/").split("/")
    return PurePosixPath(*(step for step in steps if step not in ("", ".", "..")))


def _unzipped(file: IO[bytes]) -> Iterator[Member]:
    with unzipping("not_a_vault"):
        archive = ZipFile(SmallReads(file), metadata_encoding="latin-1")
        infos = archive.infolist()
        paths = [*map(_path, _names(infos))]
    if {MANIFEST, "entries.jsonl"} <= {*map(str, paths)}:
        raise Refusal("is_an_archive")
    root = _root([path for path in paths if path.parts[:1] != ("__MACOSX",)])
    for info, path in zip(infos, paths, strict=True):
        is_hidden = any(step.startswith(".") or step == "__MACOSX" for step in path.parts)
        if not (info.is_dir() or is_hidden or info.filename.endswith("\\")):
            inside = path.relative_to(root) if root in path.parents else path
            yield Member(inside, info.file_size, partial(_extract, archive, info))


def _names(infos: list[ZipInfo]) -> list[str]:
    """Those in a code page are decoded together, since one short name says too little."""
    is_raw = [
        not info.flag_bits & _IS_UTF8 and max(info.filename or " ") <= "\xff" for info in infos
    ]
    raw = "\0".join(info.filename for info, each in zip(infos, is_raw, strict=True) if each)
    lines = raw.replace("\n", " ").replace("\0", "\n").encode("latin-1")
    names = iter(_in_code_page(lines).split("\n"))
    return [next(names) if each else i.filename for i, each in zip(infos, is_raw, strict=True)]


def _in_code_page(names: bytes) -> str:
    """Names are too short for a detector. Windows writes 866, and a few other programs 1251."""
    try:
        return names.decode()
    except UnicodeDecodeError:
        is_1251 = _NOT_IN_NAMES.search(names.decode("cp866"))
        return names.decode("cp1251" if is_1251 else "cp866", "replace")


def _root(paths: list[PurePosixPath]) -> PurePosixPath:
    """The vault's own folder, if that was zipped with it."""
    marked = [path.parts[: path.parts.index(SETTINGS)] for path in paths if SETTINGS in path.parts]
    tops = {path.parts[:1] for path in paths if not path.name.startswith(".")}
    return PurePosixPath(*min(marked, key=len, default=tops.pop() if len(tops) == 1 else ()))


def _extract(archive: ZipFile, info: ZipInfo) -> bytes:
    with unzipping("not_a_vault"), archive.open(info) as file:
        return file.read(info.file_size)
