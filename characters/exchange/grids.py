"""The cells of a spreadsheet file."""

import csv
import io
import warnings
from collections.abc import Iterator
from itertools import islice
from typing import Any
from zipfile import ZipFile

from dedrel_site.downloads import unguarded
from rules import Refusal

MAX_COLUMNS = 400
# Sheets that were formatted to the bottom have a million rows with nothing in them.
MAX_LINES = 50_000
MAX_UNPACKED = 60 * 2**20
DELIMITERS = ",;\t|"

Grid = Iterator[list[str]]


def of_text(text: str) -> list[Grid]:
    """The text as each delimiter would split it."""
    return [_split(text, delimiter) for delimiter in DELIMITERS]


def _split(text: str, delimiter: str) -> Grid:
    lines = io.StringIO(text.replace("\0", ""), newline=None)
    # A quote that is never closed would swallow the rest of the file.
    ending = ["\n", "\0"]
    reader = csv.reader([*lines, *ending], delimiter=delimiter, skipinitialspace=True)
    number = 0
    try:
        for number, row in enumerate(reader, 1):
            if row and row[-1].endswith("\0"):
                if row == ["\0"]:
                    return
                raise Refusal("quote_not_closed", row=number)
            yield [unguarded(cell.strip()) for cell in row]
    except csv.Error:
        raise Refusal("quote_not_closed", row=number + 1) from None


def of_workbook(data: bytes) -> dict[str, list[list[str]]]:
    """Each sheet's cells, by its title."""
    # Importing it takes a fifth of a second, which a start need not pay.
    import openpyxl

    try:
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
            return {
                sheet.title: _cells(sheet, formulas[sheet.title]) for sheet in values.worksheets
            }
    except Refusal:
        raise
    except Exception:
        # openpyxl lets through whatever its parsers raise.
        raise Refusal("not_a_workbook") from None


def _cells(computed: Any, typed: Any) -> list[list[str]]:
    """A formula whose result was not saved stays as it was typed, and so is not taken for 0."""
    computed.reset_dimensions(), typed.reset_dimensions()
    rows = zip(computed.iter_rows(), typed.values, strict=True)
    return [
        [_text(cell, source) for cell, source in islice(zip(*row, strict=True), MAX_COLUMNS)]
        for row in islice(rows, MAX_LINES)
    ]


def _text(cell: Any, typed: object) -> str:
    is_unsaved = cell.value is None and cell.data_type != "str"
    value = typed if is_unsaved else cell.value
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else unguarded(str(value).replace("_x000D_", "").strip())
