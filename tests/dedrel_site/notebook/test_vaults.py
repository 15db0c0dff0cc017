import io
from zipfile import ZipFile

import pytest

from characters.management.commands.inspect_file import inspected
from tests.factories import Table
from tests.files import saved
from tests.notebooks import Notebook, image_file, zipped
from tests.pages import words

INN = "---\naliases: [Кабак]\n---\n> [!tip] Эль\n\n![[карта.png|300]] [[Мэр#Дом|он]]"
MAYOR = "[[Кабак]], [там](../Места/Таверна.md) ![](../files/%D0%BA%D0%B0%D1%80%D1%82%D0%B0.png)"
VAULT = {
    "Кампания/.obsidian/app.json": "{}",
    "Кампания/Места/Таверна.md": INN,
    "Кампания/Люди/Мэр.md": MAYOR,
    "Кампания/files/карта.png": image_file().getvalue(),
}
PAGES = [
    {"title": "Мэр", "folder": "Люди", "links": ["Таверна"], "pictures": ["карта.png"]},
    {"title": "Таверна", "folder": "Места", "links": ["Мэр"], "pictures": ["карта.png"]},
]


def send(table, *files, **data):
    for file in files:
        file.seek(0)
    return table.post(table.gm, "import_notebook", notes=list(files), **data)


def note(data, name="Заметка.md"):
    file = io.BytesIO(data)
    file.name = name
    return file


def exported(table):
    with ZipFile(io.BytesIO(saved(table.get(table.gm, "export_notebook")))) as vault:
        return {name: vault.read(name) for name in vault.namelist()}


def test_inspect():
    assert inspected("v.zip", zipped(VAULT)) == {"pages": PAGES, "warnings": []}


@pytest.mark.parametrize("encoding", ["cp866", "cp1251", "utf-8"])
def test_names_in_a_code_page(encoding):
    # ZipFile writes no code page, so each name goes in as ASCII of the same length.
    names = {name.encode(encoding): data for name, data in VAULT.items()}
    stand_ins = {raw: str(n) * len(raw) for n, raw in enumerate(names)}
    data = zipped({stand_ins[raw]: content for raw, content in names.items()}).getvalue()
    for raw, stand_in in stand_ins.items():
        data = data.replace(stand_in.encode(), raw)
    assert inspected("v.zip", io.BytesIO(data))["pages"] == PAGES


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_a_note_as_windows_saves_it(book, table, encoding):
    send(table, note("# Ёлка\r\n\r\nВ лесу родилась ёлочка.\r\n".encode(encoding)), confirmed="")
    assert book.last_page().text == "# Ёлка\n\nВ лесу родилась ёлочка.\n"


def test_the_preview_lists_what_was_not_understood_and_stores_nothing(table):
    text = "---\na: [\n---\n$$x$$ <b>y</b> ![[gone.png]] [[Nowhere]]\n```dataview\n```"
    files = {"A.md": text, "B.md": "я" * 200_001, "map.canvas": "{}", "bad.png": "no"}
    preview = words(send(table, zipped(files)))
    for cause in (
        "YAML",
        "Formulas",
        "HTML",
        "gone.png",
        "Nowhere",
        "dataview",
        "200000",
        "map.canvas",
        "bad.png",
    ):
        assert cause in preview
    assert not table.campaign.pages.exists()


@pytest.mark.parametrize(
    ("file", "message"),
    [(note(b"PK\x03\x04cut", "v.zip"), "damaged"), (zipped({"a.pdf": "x"}), "no note or picture")],
)
def test_a_bad_vault_is_refused(table, file, message):
    assert message in words(send(table, file, confirmed=""))


def test_an_imported_vault_reads_as_it_did(book, table):
    for _ in range(2):
        send(table, zipped(VAULT), confirmed="")
    mayor, inn = table.campaign.pages.order_by("title")
    assert mayor.text == "[[Таверна|Кабак]], [[Таверна|там]] ![[карта.webp]]"
    assert table.campaign.pictures.get().key in book.html(table.gm, inn)
    assert (book.backlinks(table.gm, inn), inn.readers) == ("Мэр", "")


def test_an_export_imports_back_the_same(book, table):
    send(table, zipped(VAULT), confirmed="")
    book.page("Act: 1/Who?", "[[Who?]] [[/r 2d6]]\n\n> [!secret]\n> Me")
    other = Table(system="ddr")
    send(other, zipped(files := exported(table)), confirmed="")
    assert "Act： 1/Who？.md" in files
    texts = [{p.path: p.text for p in each.campaign.pages.all()} for each in (table, other)]
    assert texts[0] == texts[1]
    assert exported(other).keys() == files.keys()
    assert Notebook(other).sees(other.gm, other.campaign.pictures.get())


def test_an_export_imported_into_its_own_campaign_changes_nothing(book, table):
    book.page("Twin", "One"), book.page("Twin", "Two"), book.page("Diary", "Mine", by=table.ann)
    assert "has all of this already" in words(send(table, zipped(exported(table))))


@pytest.mark.parametrize("text", ['---\na: "\\UFFFFFFFF"\n---\n', "[x](a%00b)"])
def test_odd_escapes_are_imported(book, table, text):
    send(table, note(text.encode()), confirmed="")
    assert "\0" not in book.last_page().text


@pytest.mark.parametrize(
    ("name", "encoding"), [("Мэр", "cp866"), ("Мэр", "cp1251"), ("Ёж", "cp866")]
)
def test_one_short_name_in_a_code_page(name, encoding):
    data = zipped({"x" * len(name) + ".md": "Text"}).getvalue()
    data = data.replace(b"x" * len(name) + b".md", f"{name}.md".encode(encoding))
    assert inspected("v.zip", io.BytesIO(data))["pages"][0]["title"] == name
