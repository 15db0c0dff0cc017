from playwright.sync_api import expect

from tests.browser.actions import tap
from tests.notebooks import Notebook


def test_the_search_is_worked_by_keyboard_alone(table, sit):
    table.character("Marsh witch", is_npc=True)
    table.character("Marsh wyrm", is_npc=True)
    Notebook(table).page("Bell", "It lies in the fen.")
    page = sit(table, table.gm)
    keys, dialog = page.keyboard, page.locator("#dialog")

    keys.press("Control+k")
    keys.type("marsh")
    expect(dialog.locator(".match")).to_have_count(2)
    keys.press("ArrowDown")
    expect(dialog.get_by_role("link", name="Marsh wyrm")).to_be_focused()
    keys.press("Enter")
    expect(page.locator("#stage h1")).to_have_text("Marsh wyrm")
    expect(dialog).to_be_hidden()

    # With no pause. "F", "E" and "N" are shortcuts too, and Enter comes before the results.
    page.wait_for_timeout(420)
    keys.press("s")
    keys.type("fen\n")
    expect(page.locator("#leaf h1")).to_have_text("Bell")

    page.fill("[name=command]", "half a thought")
    page.wait_for_timeout(420)
    keys.press("Control+k")
    keys.type("prone\n")
    expect(dialog).to_contain_text("−2 Block and Dodge against melee")
    expect(dialog.get_by_role("link", name="Back to the search")).to_be_focused()
    keys.press("Enter")
    expect(dialog.locator("[name=q]")).to_have_value("prone")
    expect(dialog.locator("[name=q]")).to_be_focused()
    keys.press("Escape")
    expect(dialog).to_be_hidden()
    expect(page.locator("[name=command]")).to_have_value("half a thought")


def test_enter_starts_a_game_session_only_after_asking(table, sit):
    page, asked = sit(table, table.gm), []
    page.on("dialog", lambda question: (asked.append(question.message), question.accept()))
    page.keyboard.press("Control+k")
    page.keyboard.type("start a game\n")
    expect(page.locator(".bar")).to_contain_text("session 1")
    expect(page.locator("#dialog")).to_be_hidden()
    assert asked == ["Start a game session?"]


def test_a_sheets_filter_finds_a_skill_by_what_it_covers(ddr_table, sit):
    ddr_table.character(seat=ddr_table.ann)
    page = sit(ddr_table, ddr_table.ann, width=360)
    page.fill("#skill-filter", "дрон")
    expect(page.locator(".skill:visible")).to_have_count(1)
    expect(page.locator("#skill-operator")).to_be_visible()
    page.fill("#skill-filter", "гранату")
    page.keyboard.press("Enter")
    expect(page.locator("#dialog-title")).to_have_text("Throwing")


def test_a_cards_rule_opens_at_the_table(table, sit, server):
    table.character(seat=table.ann)
    ann = sit(table, table.ann)
    ann.locator("#skill-stealth").click()
    server.throw(10, 4)
    tap(ann.locator("#roll footer .primary"))
    ann.locator("#log .rule-link").click()
    expect(ann.locator("#dialog")).to_contain_text("explode")
    assert len(ann.context.pages) == 1
