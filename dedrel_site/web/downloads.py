"""Files that the browser saves."""

import csv
import io
import re
from collections.abc import Generator, Iterable, Iterator, Sequence

from django.http import StreamingHttpResponse
from django.utils import translation
from django.utils.http import content_disposition_header

from dedrel_site.web.text import tidy

_FORMULA = re.compile(r"'*[\s]*[=+\-@]|'*[\t\r]")
_CHUNK = 32 * 1024
TYPES = {
    "csv": "text/csv; charset=utf-8",
    "html": "text/html; charset=utf-8",
    "json": "application/json",
    "md": "text/markdown; charset=utf-8",
    "sqlite3": "application/vnd.sqlite3",
    "zip": "application/zip",
}


def download(name: str, extension: str, parts: Iterable[str | bytes]) -> StreamingHttpResponse:
    """`parts` are read only as the browser takes them, after the view has returned."""
    safe = tidy(re.sub(r'[\\/:*?"<>|]', " ", name)).strip(". ") or "shirma"
    chunks = _in_chunks(parts, translation.get_language())
    response = StreamingHttpResponse(chunks, content_type=TYPES[extension])
    response["Content-Disposition"] = content_disposition_header(True, f"{safe}.{extension}") or ""
    return response


def _in_chunks(parts: Iterable[str | bytes], language: str) -> Iterator[bytes]:
    chunk = bytearray()
    try:
        with translation.override(language):
            for part in parts:
                chunk += part.encode() if isinstance(part, str) else part
                if len(chunk) >= _CHUNK:
                    yield bytes(chunk)
                    chunk.clear()
    finally:
        # If the browser has left, a transaction or a temporary file may still be open.
        if isinstance(parts, Generator):
            parts.close()
    yield bytes(chunk)


def as_csv(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """Excel needs the byte-order mark to read Cyrillic, and in Russian expects semicolons."""
    line = io.StringIO()
    writer = csv.writer(line, delimiter=";" if translation.get_language() == "ru" else ",")
    yield "\ufeff"
    for row in rows:
        writer.writerow([_guarded(cell) if isinstance(cell, str) else cell for cell in row])
        yield line.getvalue()
        line.seek(line.truncate(0))


def _guarded(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
