"""The notebook at a table with a GM, two players' phones and the table screen."""

import base64
import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.actions import press, record_stream, show, tap, type_command, wait_until_live
from tests.notebooks import Notebook, image_file, zipped

pytestmark = pytest.mark.slow

PASTE = """(area, data) => {
  const clipboardData = new DataTransfer();
  const bytes = Uint8Array.from(atob(data), (each) => each.charCodeAt(0));
  clipboardData.items.add(new File([bytes], "image.png", { type: "image/png" }));
  area.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


@pytest.fixture
def book(table):
    return Notebook(table)


@pytest.fixture
def everyone(table, sit, new_page):
    table.configure(screen="wall")
    screen = new_page()
    screen.goto(reverse("screen", args=["wall"]))
    wait_until_live(screen)
    return (
        sit(table, table.gm),
        sit(table, table.ann, width=360),
        sit(table, table.bo, width=360),
        screen,
    )


def open_page(page, title):
    page.keyboard.press("b")
    page.locator("#contents").get_by_role("link", name=title).click()
    expect(page.locator("#leaf h1").first).to_have_text(title)


def edit(page, title):
    open_page(page, title)
    page.locator("#leaf").get_by_role("link", name="Edit", exact=True).click()
    return page.locator("#editor textarea")


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def test_a_page_is_written_shared_and_its_secret_revealed(table, everyone):
    gm, ann, bo, _screen = everyone
    heard = record_stream(ann)
    table.character("Old Crow", is_npc=True)
    gm.keyboard.press("b")
    link(gm, "New page").click()
    gm.get_by_label("Title").fill("Inn")
    press(gm, "Start writing")
    gm.locator("#editor textarea").press_sequentially("Ask [[cro")
    expect(gm.locator("#completions button")).to_have_text(["Old Crow"])
    gm.keyboard.press("Enter")
    gm.keyboard.type("\n\nPoison")
    press(gm, "Secret block")
    gm.locator("#editor textarea").evaluate(PASTE, base64.b64encode(image_file().read()).decode())
    press(gm, "Preview")
    expect(gm.locator("#preview img")).to_be_visible()
    press(gm, "Done")
    gm.get_by_label("More about this page").click()
    link(gm, "Who reads it").click()
    gm.get_by_label("Chosen players").check()
    gm.get_by_role("checkbox", name="Ann").check()
    press(gm, "Save")

    open_page(ann, "Inn")
    expect(ann.locator("#page-text")).to_have_text("Ask Old Crow")
    expect(ann.locator("#page-text img")).to_have_js_property("naturalWidth", 60)
    assert "Poison" not in ann.content() + "".join(heard)
    tap(gm.get_by_role("button", name="Reveal"))
    expect(ann.locator("#page-text")).to_contain_text("Poison")
    show(bo, "Notebook")
    expect(bo.locator("#contents-tree a")).to_have_text(["The party’s notes"])

    link(ann, "Old Crow").click()
    expect(ann.locator("#stage h1")).to_have_text("Old Crow")
    ann.go_back()
    expect(ann.locator("#page-text")).to_be_visible()
    gm.get_by_label("More about this page").click()
    press(gm, "Delete")
    expect(ann.locator("#contents-tree a")).to_have_text(["The party’s notes"])
    expect(ann.locator("#page-text")).to_have_count(0)


def test_two_editors_and_a_lost_connection_lose_nothing(table, book, sit):
    page = book.page("Plan", "One\n\nTwo", readers="*", readers_edit=True)
    gm, ann = sit(table, table.gm), sit(table, table.ann, width=360)
    gms, anns = edit(gm, "Plan"), edit(ann, "Plan")
    ann.context.set_offline(True)
    anns.fill("One\n\nTwo, by Ann")
    expect(ann.get_by_text("Not saved")).to_be_visible()
    gms.fill("One, by Gwen\n\nTwo")
    expect(gm.get_by_text("Saved", exact=True)).to_be_visible()
    ann.context.set_offline(False)
    for area in (gms, anns):
        expect(area).to_have_value("One, by Gwen\n\nTwo, by Ann")

    ann.context.set_offline(True)
    anns.fill("Uno\n\nTwo, by Ann"), gms.fill("Eins\n\nTwo, by Ann")
    expect(gm.get_by_text("Saved", exact=True)).to_be_visible()
    ann.context.set_offline(False)
    ann.get_by_label("Keep both").click()
    expect(gms).to_have_value(re.compile(r"Uno\s+Eins|Eins\s+Uno"))
    gms.fill("Left at once")
    link(gm, "All pages").click()
    expect(gm.locator("#contents-tree")).to_be_visible()
    assert book.text(page) == "Left at once"


def test_showing_and_taking_back(table, book, everyone):
    picture = book.picture(size=(2400, 1600))
    book.page("Crypt", f"![[{picture.name}]]\n\nCold air.\n\nA door.\n\nThe ghoul waits.")
    gm, ann, bo, screen = everyone
    open_page(gm, "Crypt")
    link(gm, "Show the picture").click()
    gm.get_by_role("checkbox", name="Ann").check()
    tap(gm.get_by_role("button", name="Show to those ticked"))
    ann.locator("#viewer img").click()
    expect(ann.locator("#zoom img")).to_have_js_property("naturalWidth", 2400)
    press(ann, "Zoom in"), press(ann, "Zoom in")
    assert ann.locator("#zoom img").bounding_box()["width"] > 900
    expect(bo.locator("dialog[open]")).to_have_count(0)
    tap(gm.get_by_role("button", name="Take back"))
    expect(ann.locator("dialog[open]")).to_have_count(0)

    gm.get_by_text("Cold air.").select_text()
    tap(link(gm, "Show the selection"))
    tap(gm.get_by_role("button", name="Show to everyone"))
    for shown in (ann.locator("#viewer"), bo.locator("#viewer"), screen.locator(".board-handout")):
        expect(shown.locator(".writing")).to_have_text("Cold air.")

    tap(link(gm, "Show the picture"))
    gm.get_by_label("Title").fill("The crypt")
    tap(gm.get_by_role("button", name="Set as the scene"))
    for page in everyone:
        expect(page.locator("#scene")).to_contain_text("The crypt")
        expect(page.locator("img#backdrop, #backdrop img")).not_to_have_js_property(
            "naturalWidth", 0
        )
    expect(screen.locator(".board-handout")).to_have_count(0)


def test_a_page_is_played_and_a_clock_ticks(table, book, everyone):
    table.character("Cat", seat=table.ann)
    book.page("Road", "[[/check willpower 9]]\n\n| d4 | Met |\n|-|-|\n| 1–4 | Wolves |")
    book.clock("Doom", is_secret=True)
    gm, ann, _bo, screen = everyone
    gm.keyboard.press("b")
    link(gm, "New clock").click()
    gm.get_by_label("Name", exact=True).fill("Chase")
    press(gm, "Save")
    tap(gm.get_by_role("button", name="Chase"))
    for page in (ann, screen):
        expect(page.locator(".dial-box")).to_have_text(["Chase 1/6"])
    open_page(gm, "Road")
    tap(gm.get_by_role("button", name="Roll d4"))
    expect(gm.get_by_role("log")).to_contain_text("Wolves")
    assert "Wolves" not in screen.content() + ann.content()
    tap(gm.get_by_role("button", name="Show to everyone"))
    expect(screen.locator("#board-rolls")).to_contain_text("Wolves")
    tap(gm.locator("#leaf .playable"))
    expect(ann.locator(".prompt")).to_contain_text("Willpower")


def test_whispers_and_bookkeeping(table, everyone):
    for name in ("Old Crow", "Guard"):
        table.character(name, is_npc=True)
    gm, ann, bo, _screen = everyone
    press(gm, "Whisper")
    gm.get_by_role("checkbox", name="Ann").check()
    gm.get_by_label("Speak as").select_option(label="Old Crow")
    type_command(gm, "**Caw**")
    link(ann, "1 unread whisper").click()
    expect(ann.locator("#dialog .card")).to_contain_text("Old Crow → Ann Caw")
    tap(ann.get_by_role("button", name="Mark as read"))
    expect(ann.locator("#whispers")).to_have_count(0)
    press(gm, "Speak to everyone, as myself")
    type_command(gm, "Aloud")
    expect(bo.locator("#log")).to_contain_text("Aloud")
    assert "Caw" not in bo.content()

    new_npc = gm.get_by_role("log").get_by_text("A new character: Guard")
    expect(new_npc).to_be_hidden()
    press(gm, re.compile("Bookkeeping"))
    expect(new_npc).to_be_visible()


def test_a_vault_is_previewed_and_imported(table, sit):
    gm = sit(table, table.gm, live=False)
    gm.goto(table.url("import_notebook"))
    vault = zipped({"Места/Таверна.md": "Эль", "board.canvas": "{}"}).read()
    gm.get_by_label("Files").set_input_files(
        {"name": "v.zip", "mimeType": "application/zip", "buffer": vault}
    )
    expect(gm.locator(".remarks")).to_contain_text("board.canvas")
    press(gm, "Import")
    gm.get_by_label("Search the notebook").fill("эль")
    expect(gm.locator("#contents-found mark")).to_have_text("Эль")


def test_a_new_paragraph_in_a_secret_stays_secret(table, sit):
    page = Notebook(table).page("Inn", "Open\n\n> [!secret]\n> One", readers="*")
    gm = sit(table, table.gm)
    gm.goto(table.url("edit_page", page.key))
    gm.locator("#editor textarea").press("Control+End")
    gm.keyboard.type("\n\nTwo\n\n\nOut")
    expect(gm.locator("#editor textarea")).to_have_value(
        "Open\n\n> [!secret]\n> One\n> \n> Two\n\nOut"
    )
