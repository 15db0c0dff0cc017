"""The cells of a spreadsheet file."""

import csv
import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any
from zipfile import ZipFile

from dedrel_site import jobs
from dedrel_site.web.downloads import unguarded
from rules import Refusal

MAX_COLUMNS = 400
# Sheets that were formatted to the bottom have a million rows with nothing in them.
MAX_LINES = 50_000
WIDEST_SHEET = 16_384
MAX_UNPACKED = 60 * 2**20
DELIMITERS = ",;\t|"

Grid = Iterator[list[str]]


def of_text(text: str) -> list[Grid]:
    """The text as each delimiter would split it."""
    text = io.StringIO(text.replace("\0", ""), newline=None).read()
    if text.rstrip(f"{DELIMITERS} \n").count("\n") > MAX_LINES:
        raise Refusal("too_many_lines", limit=MAX_LINES)
    lines = text.split("\n", MAX_LINES + 1)[: MAX_LINES + 1]
    for number, line in enumerate(lines, 1):
        if max(map(line.count, DELIMITERS)) > WIDEST_SHEET:
            raise Refusal("too_many_cells", row=number, limit=WIDEST_SHEET)
    return [_split("\n".join(lines), delimiter) for delimiter in DELIMITERS]


def _split(text: str, delimiter: str) -> Grid:
    # A quote that is never closed would swallow the rest of the file.
    ending = ["\n", "\0"]
    quoted = chain(_requoted(text, delimiter), ending)
    number = 0
    try:
        for number, row in enumerate(
            csv.reader(quoted, delimiter=delimiter, skipinitialspace=True), 1
        ):
            jobs.step()
            if row and row[-1].endswith("\0"):
                if row == ["\0"]:
                    return
                raise Refusal("quote_not_closed", row=number)
            yield [cell and unguarded(cell.strip()) for cell in row] if any(row) else []
    except csv.Error:
        raise Refusal("quote_not_closed", row=number + 1) from None


def _requoted(text: str, delimiter: str) -> Iterator[str]:
    """Spreadsheets copy a cell such as `"Ворон" Игнат` as it is, where CSV would quote it whole."""
    end = re.escape(delimiter)
    whole = rf'"(?:[^"]|"")*+(?:" *(?={end}|$)|\Z)'
    bare = rf'(?P<bare>"[^"{end}\n]*"[^{end}\n]+)'
    cell = re.compile(rf"(?:^|(?<={end})) *(?:{whole}|{bare})", re.MULTILINE)

    def quoted(match: re.Match[str]) -> str:
        return '"{}"'.format(match["bare"].replace('"', '""')) if match["bare"] else match[0]

    return io.StringIO(cell.sub(quoted, text) if '"' in text else text)


@dataclass(frozen=True)
class Worksheet:
    title: str
    is_hidden: bool
    rows: Grid


def of_workbook(data: bytes) -> Iterator[Worksheet]:
    # Importing it takes a fifth of a second, which a start need not pay.
    import openpyxl

    with _opening():
        archive = ZipFile(io.BytesIO(data))
        if "manifest.json" in archive.namelist():
            raise Refusal("is_an_archive")
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            raise Refusal("not_a_workbook")
        with warnings.catch_warnings(action="ignore"):
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=computed)
                for computed in (True, False)
            )
        for sheet in values.worksheets:
            is_hidden = sheet.sheet_state != "visible"
            yield Worksheet(sheet.title, is_hidden, _cells(sheet, formulas[sheet.title]))


@contextmanager
def _opening() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception:
        # openpyxl lets through whatever its parsers raise.
        raise Refusal("not_a_workbook") from None


def _cells(computed: Any, typed: Any) -> Grid:
    """A formula whose result was not saved stays as it was typed, and so is not taken for 0."""
    with _opening():
        computed.reset_dimensions(), typed.reset_dimensions()
        for row in islice(zip(computed.iter_rows(), typed.values, strict=True), MAX_LINES):
            jobs.step()
            yield [_text(*cell) for cell in islice(zip(*row, strict=True), MAX_COLUMNS)]


def _text(cell: Any, typed: object) -> str:
    is_unsaved = cell.value is None and cell.data_type != "str"
    value = typed if is_unsaved else cell.value
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else unguarded(str(value).replace("_x000D_", "").strip())
