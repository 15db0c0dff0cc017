import csv
import io

import openpyxl
import pytest

from characters.ddr.edits import Edits as DdrEdits
from characters.dedrel.edits import Edits
from characters.dedrel.models import Specialization
from characters.exchange.formats import FORMATS
from characters.library.services import add_skill
from characters.models.skills import custom_key
from characters.sheets.roster import Roster
from characters.sheets.services.characters import write_note
from encounters.ddr import demo as ddr
from encounters.dedrel import demo as dedrel
from rules import Refusal
from tests.factories import Table, client_of
from tests.files import DDR_ROWS, DEDREL_CSV, csv_text, inspected, saved, upload, workbook
from tests.pages import fields, words

CLEAN = csv_text(DDR_ROWS)
SAVED_AS = {
    "windows-1251": csv_text(DDR_ROWS, ";", "\r\n").encode("cp1251"),
    "utf-16": csv_text(DDR_ROWS, "\t").encode("utf-16"),
    "utf-16 without bom": CLEAN.encode("utf-16-le"),
    "utf-32": CLEAN.encode("utf-32"),
    "bom": CLEAN.encode("utf-8-sig"),
    "old mac": csv_text(DDR_ROWS, ",", "\r"),
    "title": csv_text([["Отряд, весна"], [], *DDR_ROWS]),
    "empty rows": csv_text([DDR_ROWS[0], [""] * 11, DDR_ROWS[1], [], DDR_ROWS[2], []]),
    "case and ё": csv_text(
        [[c.upper().replace("ТЯЖЕ", "ТЯЖЁ") for c in DDR_ROWS[0]], *DDR_ROWS[1:]]
    ),
    "spaces": csv_text(
        [[f"\xa0{cell} " if "," not in cell else cell for cell in row] for row in DDR_ROWS]
    ),
    "keys": CLEAN.replace("Тяжелое оружие", "heavy_weapons").replace("Имя", "name"),
    "xlsx": workbook([["Отряд"], *DDR_ROWS]),
}


def test_a_ddr_roster():
    acorn, ruff = inspected(CLEAN)["characters"]
    assert (acorn["name"], acorn["system"], acorn["primary"]) == ("Жёлудь", "ddr", "INT")
    assert [acorn["thresholds"][key] for key in ("hacking", "heavy_weapons")] == [100, 60]
    assert [(each["name"], each["level"]) for each in acorn["aspects"]] == [
        ("замки", 1),
        ("двери", 2),
    ]
    assert ruff["thresholds"]["heavy_weapons"] == 30


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_as_people_save_it_reads_the_same(way):
    assert inspected(SAVED_AS[way]) == inspected(CLEAN)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Vure 👨‍🔬 ✅", "utf-8"), ("Осока", "cp1251"), ("Zoé Brûlé", "cp1252")],
)
def test_one_name_among_english_headers(name, encoding):
    file = DEDREL_CSV.replace("Magpie", name).encode(encoding)
    assert inspected(file)["characters"][0]["name"] == name


def test_the_whole_file_decides_its_encoding():
    rows = f"Crow,2,2,{'caw ' * 500}\n" * 150
    file = f"Name,DEX,Luck,Notes\n{rows}Zoé,2,2,\n".encode("cp1252")
    assert inspected(file)["characters"][-1]["name"] == "Zoé"


def test_a_broken_build_and_an_unknown_column_are_warnings():
    report = inspected("Name;DEX;Stealth;Pet\nMagpie;4;5;a crow\nTotal;4;5;\n")
    assert [(c["name"], c["dodge"], c["notes"]) for c in report["characters"]] == [
        ("Magpie", 12, "Pet: a crow")
    ]
    text = " ".join(report["warnings"])
    assert all(part in text for part in ["can read: Pet", "Row 3 (“Total”)", "Magpie: "])


@pytest.mark.parametrize(
    ("content", "code", "row"),
    [
        ("Title\n\nName,DEX\nA,2\nB,two\n", "cell_not_a_number", 5),
        ("Name,DEX\nA,2.5\n", "cell_not_a_number", 2),
        ("Name,DEX,Luck\n,2,2\n", "row_has_no_name", 2),
        ("Name,DEX,Notes\nA,2,one, two\n", "row_too_long", 2),
        ('Name,DEX\nA,2\n"B,2\nC,3\n', "quote_not_closed", 3),
        ("Name,DEX,Ловкость,Luck\nA,2,2,2\n", "column_twice", 1),
        ("Name,DEX,Specializations\nA,2,Flying: high\n", "cell_names_no_skill", 2),
        ('Name\tDEX\n"Lucky\t2\nB"\t3\n', "quote_not_closed", 2),
        (CLEAN.encode().replace("Ёрш".encode(), b"\xff"), "not_text", None),
        (CLEAN.encode("utf-16")[:-1], "not_text", None),
        ("Name,Stealth\nA,2\n", "game_unclear", 1),
        (workbook([["Name", "DEX"], ["A", "=1+1"]]), "cell_not_a_number", 2),
        ("Who,What\nA,2\n", "no_header", None),
        ("Name,DEX\n" + "A,2\n" * 2001, "too_many_rows", None),
        (" " * (5 * 2**20 + 1), "file_too_large", None),
    ],
    ids=lambda value: str(value)[:18],
)
def test_a_refusal_names_the_row_and_the_cause(content, code, row):
    with pytest.raises(Refusal) as refused:
        inspected(content)
    assert (refused.value.code, refused.value.details.get("row")) == (code, row)


def test_a_preview_stores_nothing_and_its_confirmation_works_once(table):
    preview = table.post(table.gm, "import_characters", pasted=DEDREL_CSV, role="npcs")
    assert ("Magpie NPC" in words(preview), table.campaign.characters.count()) == (True, 0)
    for _ in range(2):
        table.post(table.gm, "import_characters", **fields(preview))
    magpie = table.campaign.characters.get()
    assert (magpie.is_hidden, table.sheet(magpie).derived.dodge) == (True, 12)
    assert "Magpie" not in "".join(table.all_sent_to(table.ann))


def test_one_bad_row_imports_nobody_and_keeps_what_was_pasted(table):
    pasted = DEDREL_CSV + "Crow,many,1,1,\n"
    response = table.post(table.gm, "import_characters", pasted=pasted, role="as_is")
    assert "Row 3, column “Dexterity”: “many” is not a whole number from 0 to 6" in words(response)
    assert (fields(response)["pasted"], table.campaign.characters.count()) == (pasted, 0)


def summaries(seat):
    everyone = Roster(seat)
    return [
        FORMATS[seat.campaign.system].write_row(member.sheet)
        for member in everyone.whole("party", "npcs")
    ]


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("game", [dedrel, ddr])
def test_an_exported_roster_imports_back(db, game, language):
    gm = game.build()
    url = f"{gm.campaign.get_absolute_url()}export/roster/"
    file = saved(client_of(gm.user).get(url, headers={"Accept-Language": language}))
    other = Table(system=gm.campaign.system, extended=gm.campaign.extended)
    upload(other, file)
    assert file.startswith(b"\xef\xbb\xbf")
    assert summaries(other.gm) == summaries(gm) != []


def test_text_stays_text_there_and_back(db):
    first, second = Table(system="dedrel"), Table(system="dedrel")
    for table in (first, second):
        add_skill(table.gm, "", name="=Sailing", group="practical")
    edits = Edits({"max_hp": 31, "initiative": -2}, skills={custom_key("=Sailing"): 2})
    hero = first.character("=1+1", edits, concept="'@home")
    first.give(hero, Specialization, 'a, "b": c', skill="bows")
    write_note(first.gm, "", character=hero, text="- one\n- two", secret=False)
    file = saved(first.get(first.gm, "export_roster"))
    cells = [cell for row in csv.reader(io.StringIO(file.decode())) for cell in row]
    assert [cell for cell in cells if cell[:1] in ("=", "+", "-", "@")] == ["-2"]
    upload(second, file)
    twin = second.sheet(second.campaign.characters.get())
    assert (twin.character.name, twin.character.concept, twin.note) == (
        "=1+1",
        "'@home",
        "- one\n- two",
    )
    assert FORMATS[twin.campaign.system].write_row(twin) == summaries(first.gm)[0]


def test_a_players_roster_has_only_their_own(ddr_table):
    table = ddr_table
    table.character("Mine", DdrEdits({"PRC": 71}), seat=table.ann)
    table.character("Theirs", seat=table.bo), table.character("Guard", is_npc=True)
    file = saved(table.get(table.ann, "export_roster")).decode()
    assert [line.split(",")[0] for line in file.splitlines()[1:]] == ["Mine"]


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_skill_named_like_a_column_stays_a_skill(db, language):
    first, second = (Table(system="dedrel", extended=True) for _ in range(2))
    for table in (first, second):
        add_skill(table.gm, "", name="Dodge", group="combat")
    first.character(sheet=Edits(skills={custom_key("Dodge"): 2}, overrides={"dodge": 12}))
    url, headers = first.url("export_roster"), {"Accept-Language": language}
    upload(second, saved(first.client(first.gm).get(url, headers=headers)))
    sheet = second.sheet(second.campaign.characters.get())
    assert (sheet.skill_ranks, sheet.overrides) == ({custom_key("Dodge"): 2}, {"dodge": 12})


def test_a_core_campaign_takes_the_better_defence_and_keeps_the_rest(db):
    table = Table(system="dedrel")
    upload(table, b"Name,Max HP,Block,Dodge,Speed\nOrc,30,13,14,8\n")
    sheet = table.sheet(table.campaign.characters.get())
    assert (sheet.derived.max_hp, sheet.defence) == (30, 14)
    assert sheet.overrides == {"block": 13, "dodge": 14, "speed": 8}


def test_an_empty_attribute_draws_a_warning():
    warnings = inspected("Name,Strength,Luck,Logic\nIda,n/a,,2")["warnings"]
    assert "Ida: No value for Strength, Luck: 1 is used." in warnings


@pytest.mark.parametrize("delimiter", "\t,;")
@pytest.mark.parametrize(
    ("cell", "name"),
    [('"Ворон" Игнат',) * 2, ('Игнат "Ворон"',) * 2, ('"""Ворон"" Игнат"', '"Ворон" Игнат')],
)
def test_quotes_in_a_name_stay(delimiter, cell, name):
    rows = [["Name", "Strength", "Notes"], [cell, "2", '"a\n""b"" c"']]
    [hero] = inspected("\n".join(map(delimiter.join, rows)))["characters"]
    assert (hero["name"], hero["notes"]) == (name, 'a\n"b" c')


def test_a_header_of_two_rows_and_a_hidden_sheet():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [["Name", "Attributes", None, "HP"], [None, "Strength", "Luck"], ["Ida", 3, 2, 40]]:
        book.active.append(row)
    hidden = book.copy_worksheet(book.active)
    hidden.title, hidden.sheet_state = "Villains", "hidden"
    for cells in ("A1:A2", "B1:C1", "D1:D2"):
        book.active.merge_cells(cells)
    book.save(file)
    report = inspected(file.getvalue())
    [ida] = report["characters"]
    assert (ida["attributes"]["str"], ida["attributes"]["luck"], ida["max_hp"]) == (3, 2, 40)
    assert "“Villains” is hidden" in report["warnings"][0]


@pytest.mark.parametrize(
    ("text", "code"),
    [("," * 5_000_000, "too_many_cells"), ("a\n" * 10**6, "too_many_lines")],
    ids=["commas", "lines"],
)
def test_a_file_that_no_spreadsheet_could_have_saved(text, code):
    with pytest.raises(Refusal, match=code):
        inspected(text)


def test_cancelling_a_preview_keeps_the_pasted_cells(ddr_table):
    preview = ddr_table.submit(ddr_table.gm, "import_characters", pasted=CLEAN, role="npcs")
    back = ddr_table.submit(ddr_table.gm, "import_characters", form=fields(preview), cancel="")
    assert (fields(back)["pasted"], fields(back)["role"]) == (CLEAN, "npcs")
    assert not ddr_table.campaign.characters.exists()
    ddr_table.submit(ddr_table.gm, "import_characters", form=fields(preview))
    assert ddr_table.campaign.characters.count() == len(DDR_ROWS) - 1
