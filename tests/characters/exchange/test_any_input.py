"""Whatever comes in gives a refusal with its own words, or characters whose pages open."""

import json
from pathlib import Path
from random import Random

import pytest

from characters.exchange.reading import read_file
from characters.exchange.services import admit
from characters.management.commands.inspect_file import described
from dedrel_site.web.http import explain
from rules import Refusal
from tests.factories import Table
from tests.files import DDR_ROWS, DEDREL_CSV, actor, as_bytes, csv_text, workbook
from tests.mangling import mangled_bytes, mangled_tree

FIXTURES = Path(__file__).parents[2] / "fixtures" / "1"
SAMPLES = {
    "actor": ("dedrel", actor),
    "dedrel json": ("dedrel", lambda: json.loads((FIXTURES / "dedrel.json").read_bytes())),
    "ddr json": ("ddr", lambda: json.loads((FIXTURES / "ddr.json").read_bytes())),
    "dedrel csv": ("dedrel", DEDREL_CSV.encode),
    "ddr csv": ("ddr", lambda: csv_text(DDR_ROWS).encode("cp1251")),
    "xlsx": ("ddr", lambda: workbook(DDR_ROWS)),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_damaged_files(db, name):
    (system, make), random = SAMPLES[name], Random(name)
    table, sample, read = Table(system=system, extended=system == "dedrel"), make(), 0
    for _ in range(250):
        mangle = mangled_bytes if isinstance(sample, bytes) else mangled_tree
        try:
            reading = read_file(as_bytes(mangle(sample, random)), table.campaign)
        except Refusal as refusal:
            assert explain(refusal) != explain(Refusal("unexplained")), refusal.code  # noqa: PT017
            continue
        described(reading)
        if (read := read + 1) % 12 == 0:
            admit(table.gm, "", imported_characters=reading.characters)
            key = reading.characters[0].character.key
            assert table.get(table.gm, "print", key).status_code == 200
    assert 0 < read < 250
